#pragma once

#include <myriad/gpu_scene/data_pool.h>
#include <myriad/scene/scene.h>

namespace myriad {

/// The location of one mesh's vertices on the GPU.
struct MeshGeometry {
    uint32_t firstVertex = 0;            ///< For loadVertex of gpu_scene/vertices.glsl.
    std::shared_ptr<const void> storage; ///< The GPU range, which the meshes of one upload share.
};

/// Uploads the vertices of `meshes` together, and returns the location of each mesh. This is their only GPU copy, which
/// vertex shaders and ray kernels both read.
std::vector<MeshGeometry> uploadVertices(DataPool& data, std::span<const Mesh> meshes);

inline bool hasVertexExtras(const Mesh& mesh) {
    return !mesh.colors.empty() || !mesh.secondUvs.empty();
}

} // namespace myriad
