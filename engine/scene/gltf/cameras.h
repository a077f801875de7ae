#pragma once

#include <myriad/scene/gltf/nodes.h>

namespace myriad::gltf {

/// Adds the file's cameras in their order. Each takes the transform of the first node that references it.
void addCameras(const Document& document, std::span<const WorldNode> nodes, Scene& scene, SceneIndices& indices);

} // namespace myriad::gltf
