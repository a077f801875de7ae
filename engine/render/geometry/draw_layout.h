#pragma once

#include <myriad/gpu_scene/gpu_scene.h>
#include <myriad/shaders/render/geometry/types.h>

namespace myriad {

/// As the material of a draw, stands for any number of materials that have no maps.
inline constexpr uint32_t kMixedMaterials = kNoIndex;

/// The properties of a material that decide which draws its meshes are in.
struct MaterialClass {
    MaterialClass() = default;
    /// If `blends` is false, transparent surfaces count as opaque ones.
    MaterialClass(const DrawMaterial& material, bool blends);

    bool isTransparent = false;
    bool isAlphaTested = false;
    bool isDoubleSided = false;
    bool hasMaps = false;

    bool operator==(const MaterialClass&) const = default;
};

/// Returns the minimum alpha at which `material` writes depth, or 0 if it needs no alpha test.
float getAlphaCutoff(const DrawMaterial& material, bool blends);

/// Returns how to assemble the primitives of a mesh with `material`.
rhi::Assembly getAssembly(const Mesh& mesh, const MaterialClass& material, bool isMirrored);

/// Everything that a scene can draw, arranged for the culling kernels as render/geometry/types.h describes. It stays
/// valid while instances only move.
///
/// Most meshes are culled meshlet by meshlet, into one index buffer that has space for all of them. A small mesh with
/// many instances would need too much of that, so it is culled by instance, with an instanced draw for each level.
struct DrawLayout {
    struct Draw {
        uint32_t material = 0;
        bool isAlphaTested = false;
        rhi::Assembly assembly;
        const rhi::Buffer* indices = nullptr; ///< Null for a draw of meshlets.
        uint32_t firstRange = 0, rangeCount = 1;
    };

    std::vector<uvec2> items;
    std::vector<gpu::MeshBatch> batches;
    std::vector<gpu::DrawRange> ranges;
    /// Each has the alpha-tested draws last, since they defeat early Z. The depth pass needs fewer draws.
    std::vector<Draw> depthDraws, colorDraws;
    std::vector<uint32_t> transparentMeshes; ///< They are in no draw.
    uint32_t meshletItemCount = 0;           ///< A multiple of 32.
    uint32_t sortedItemCount = 0;            ///< As in gpu::CullInfo.
    uint32_t sliceCount = 1;
    uint32_t wordCount = 0;
    size_t maxMeshletIndexCount = 0;
    size_t primitiveCount = 0;
};

struct DrawLayoutDesc {
    size_t maxMeshletIndices = 0;
    size_t minSortedPrimitives = 0; ///< A scene with fewer has one slice.
    bool sortsColorDraws = false;   ///< If false, only the depth draws cover more than the first slice.
};

/// Arranges the instances of `scene`, whose meshlets must be prepared. `materials` has the class of each material.
DrawLayout buildDrawLayout(const GpuScene& scene, std::span<const MaterialClass> materials, const DrawLayoutDesc& desc);

} // namespace myriad
