#pragma once

#include <myriad/scene/gltf/nodes.h>
#include <myriad/scene/staged_progress.h>

namespace myriad::gltf {

/// Adds one Mesh for each primitive in each pose that the nodes show, and one Instance for each time they show it. The
/// scene must hold the file's materials. glTF's default material joins them if a primitive has none, and so do unlit
/// copies for points and lines that have no normals.
void addMeshes(const Document& document, const Hierarchy& nodes, Scene& scene, SceneIndices& indices,
               StagedProgress& progress);

} // namespace myriad::gltf
