#pragma once

#include <myriad/render/geometry/culler.h>

namespace myriad {

struct DrawListDesc {
    CullingDesc culling;
    bool blends = true;                ///< If false, transparent surfaces are drawn as opaque ones.
    bool identifiesPrimitives = false; ///< As for a Culler.
    bool sortsColorDraws = false;      ///< As for a DrawLayout.
};

/// The draws of one view of a scene, for vertex shaders that include render/geometry/drawn_vertex.glsl. The opaque ones
/// are indirect, and draw what the Culler has last selected. The CPU culls and sorts only transparent instances.
class DrawList {
public:
    struct Draw {
        uint32_t material = 0; ///< Or kMixedMaterials.
        bool isAlphaTested = false;
        rhi::Geometry geometry;
        float scale = 1; ///< For a transparent draw, the mean scale factor of its instance.
    };

    /// `scene` must outlive the list. Throws Error if `desc.culling` is invalid.
    DrawList(rhi::Device& device, const GpuScene& scene, const DrawListDesc& desc);
    DrawList(const DrawList&) = delete;
    DrawList& operator=(const DrawList&) = delete;

    /// Applies the scene's edits. It can change the scene's bindings. The draws are valid until the next edit.
    void followScene();
    /// Sorts the transparent draws, and prepares the culler.
    void setView(const View& view);

    Culler& getCuller() { return culler_; }
    /// Returns whether the frame should draw in the two phases of the Culler.
    bool testsOcclusion() const;
    /// Returns whether a selection is sorted by distance. getOpaqueDraws then needs `sortsColorDraws` or an unsorted
    /// one.
    bool isSorted() const { return primitiveCount_ >= desc_.culling.minOcclusionPrimitives; }
    /// Returns a number that grows when the opaque draws change.
    uint64_t getLayoutVersion() const { return layoutVersion_; }

    /// Adds the vertex stream of the draws to `desc`.
    static rhi::PipelineDesc addVertexStream(rhi::PipelineDesc desc);
    /// Returns the bindings that the draws' vertex shaders need.
    rhi::Bindings getBindings() const;

    /// These have the same opaque geometry, with the alpha-tested draws last. The depth draws mix other materials.
    std::span<const Draw> getDepthDraws() const { return depthDraws_; }
    std::span<const Draw> getOpaqueDraws() const { return opaqueDraws_; }
    /// Returns the transparent draws from far to near, with one instance and one side in each.
    std::span<const Draw> getTransparentDraws() const { return transparentDraws_; }
    /// Returns the draws of blended surfaces that have opaque parts. Those write depth, so they need no sorting.
    std::span<const Draw> getBlendedDepthDraws() const { return blendedDepthDraws_; }

    /// Returns the factors of `material` for a draw, with the alpha cutoff at which it writes depth.
    gpu::MaterialInfo getFactors(uint32_t material) const;
    /// Waits for the GPU, and returns the number of triangles, lines and points in the last selection.
    size_t readPrimitiveCount() const;

private:
    struct TransparentInstance {
        double distance;
        uint32_t index;
    };

    std::vector<Draw> convertDraws(std::span<const DrawLayout::Draw> draws) const;
    std::vector<TransparentInstance> sortTransparentInstances(const View& view) const;
    void addTransparentDraws(uint32_t index, size_t streamOffset);

    rhi::Device& device_;
    const GpuScene& scene_;
    DrawListDesc desc_;
    Culler culler_;
    std::vector<MaterialClass> materials_;
    std::optional<std::pair<uint64_t, uint64_t>> sceneVersions_; ///< Of the membership and of the meshlets.
    uint64_t materialVersion_ = 0, layoutVersion_ = 0;
    size_t primitiveCount_ = 0, rangeCount_ = 0;
    std::vector<uint32_t> transparentMeshes_;
    rhi::Buffer directDrawInfos_;
    std::vector<Draw> depthDraws_, opaqueDraws_, transparentDraws_, blendedDepthDraws_;
};

} // namespace myriad
