#pragma once

#include <myriad/scene/gltf/nodes.h>

namespace myriad::gltf {

/// Adds the file's animations to Scene::rig, which must have its nodes. A channel with bad data or an unsupported
/// target is left out with a warning. Throws Error past the limit on keyframes.
void addClips(const Document& document, const SceneIndices& indices, Scene& scene);

} // namespace myriad::gltf
