#pragma once

#include <myriad/gpu_scene/gpu_scene.h>
#include <myriad/trace/bvh_records.h>

namespace myriad {

/// One mesh of a BLAS.
struct BlasInput {
    const GpuMesh* mesh = nullptr;
    dmat4 transform{1};   ///< From the mesh's space to that of the BLAS.
    uint32_t flags = 0;   ///< For the flags word of its quads.
    bool deforms = false; ///< The tree must suit every pose of the mesh. It is then the only input.
};

/// A bottom-level acceleration structure: an immutable BVH over triangles. It holds either one mesh in its own space,
/// for instances to share, or many meshes flattened into world space, where one tree serves them best.
struct Blas {
    /// Builds on all cores. `padding` grows every box. `box` is empty if no triangle has an area.
    Blas(std::span<const BlasInput> inputs, float padding);

    /// Offsets the indices in `records` and `leafRecords`, for an upload at `firstRecord` and `firstTriangle`.
    void relocate(uint32_t firstRecord, uint32_t firstTriangle);

    std::vector<gpu::BvhRecord> records; ///< The first is the root, which is always a node.
    /// The three vertex indices and the material of each triangle, in the order of the inputs and their meshes.
    std::vector<uvec4> triangles;
    std::vector<std::vector<uint32_t>> leafRecords; ///< For each input, the indices of its quads' records.
    Box box;
    uint32_t stackSize = 0; ///< The maximum number of stack entries that a traversal needs.
};

} // namespace myriad
