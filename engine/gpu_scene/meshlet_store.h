#pragma once

#include <myriad/gpu_scene/data_pool.h>
#include <myriad/gpu_scene/index_pool.h>
#include <myriad/scene/scene.h>

namespace myriad {

struct GpuMesh;

/// What the rasterizer needs of one mesh, beyond its vertices.
struct RasterMesh {
    struct MeshletInfo {
        uint32_t firstCorner = 0; ///< In `corners`.
        uint32_t primitiveCount = 0;
        float error = 0, parentError = 0;
        uint32_t level = 0;
    };
    /// One level of detail of the whole mesh, in `levelIndices`.
    struct Level {
        uint32_t firstIndex = 0, indexCount = 0;
        float error = 0;
    };

    std::vector<MeshletInfo> meshlets; ///< Sorted by level.
    std::vector<uvec2> corners;        ///< As gpu_scene/meshlets.glsl describes them.
    uint32_t meshletsAddress = 0;
    uint32_t firstCorner = 0;            ///< The index of `corners[0]` for loadCorner.
    std::shared_ptr<const void> storage; ///< Null until the meshlets are built.

    std::vector<Level> levels;
    IndexPool::Range levelIndices;  ///< Corner indices.
    IndexPool::Range sourceIndices; ///< Vertex indices, in the order of the Mesh.
};

/// The meshlets and the index buffers of a GpuScene's meshes. It creates each when a view first needs it.
class MeshletStore {
public:
    MeshletStore(rhi::Device& device, DataPool& data);

    /// Forgets the mesh in slot `index`.
    void remove(uint32_t index);
    /// Builds and uploads the meshlets that `meshes` lack, on all cores. `meshes` are the scene's slots. Once a call
    /// has set `needsLod`, all meshes have levels of detail.
    void prepareMeshlets(std::span<const GpuMesh> meshes, bool needsLod);
    /// These upload RasterMesh::levelIndices or RasterMesh::sourceIndices of the mesh in slot `index`, unless it has
    /// them.
    const RasterMesh& prepareLevels(uint32_t index, const GpuMesh& mesh);
    const RasterMesh& prepareSourceIndices(uint32_t index, const GpuMesh& mesh);

    const RasterMesh& getMesh(uint32_t index) const { return meshes_[index]; }
    /// Returns whether any mesh has ever had a simplified meshlet.
    bool hasSimplifiedMeshes() const { return hasSimplifiedMeshes_; }
    /// Returns a number that grows when the meshlets of existing meshes are replaced.
    uint64_t getVersion() const { return hasLod_ ? 1 : 0; }
    /// Returns whether flat outputs come from a primitive's last vertex, as on OpenGL, and not from its first.
    bool isLastVertexProvoking() const { return isLastVertexProvoking_; }

private:
    DataPool& data_;
    IndexPool indices_;
    std::vector<RasterMesh> meshes_;
    bool isLastVertexProvoking_;
    bool hasLod_ = false;
    bool hasSimplifiedMeshes_ = false;
};

} // namespace myriad
