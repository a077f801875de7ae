#pragma once

#include <myriad/compute/scan.h>
#include <myriad/lighting/view.h>
#include <myriad/render/geometry/culling_desc.h>
#include <myriad/render/geometry/draw_layout.h>

namespace myriad {

/// Culls the items of a DrawLayout on the GPU, and writes the indices, the slots and the arguments of its draws. Each
/// select function replaces the previous selection.
///
/// Occlusion takes two phases. A frame first draws what was not occluded in the previous one, then tests everything
/// against that depth, and then draws what has come into sight. So it never misses anything, whatever the history.
class Culler {
public:
    /// With `identifiesPrimitives`, the draws are for a visibility buffer, and single triangles are culled too. `scene`
    /// must outlive the culler.
    Culler(rhi::Device& device, const GpuScene& scene, const CullingDesc& desc, bool identifiesPrimitives);

    /// Records the upload of `layout`, and forgets what was occluded.
    void setLayout(const DrawLayout& layout);
    void setView(const View& view);

    /// Selects what is in view, unless the last occlusion test has rejected it.
    void selectUnoccluded();
    /// Selects the same, all in the first slice, which keeps the order of the layout.
    void selectUnsorted();
    /// Tests what is in view against `depth`, and selects what only the previous test had rejected.
    void selectDisoccluded(const rhi::Texture& depth);
    /// Selects the unoccluded items of the instances that `previousInstances` shows to have moved in `frameNumber`.
    void selectMoved(const rhi::Texture& previousInstances, uint32_t frameNumber);

    const rhi::Buffer& getMeshletIndices() const { return meshletIndices_; }
    /// Returns one rhi::DrawArguments for each of DrawLayout::ranges.
    const rhi::Buffer& getArguments() const { return arguments_; }
    const rhi::Texture& getSlots() const { return slots_; }

private:
    void select(uint32_t selection, const rhi::Texture& previousInstances, uint32_t frameNumber);
    void buildPyramid(const rhi::Texture& depth);

    rhi::Device& device_;
    const GpuScene& scene_;
    float lodPixels_;
    gpu::CullInfo info_;
    Scan scan_;
    rhi::Pipeline cullItems_, writeDraws_;
    rhi::Buffer infoBuffer_, items_, batches_, ranges_, selection_, sums_, meshletIndices_, arguments_, pyramid_;
    rhi::Texture slots_;
};

} // namespace myriad
