#pragma once

#include "baseline/types.h"

#include <myriad/compute/radix_sort.h>
#include <myriad/render/assignment.h>

namespace myriad::app {

/// The baseline that the clipmap is measured against, and the best published exact method for so many lights: frustum
/// clusters with exponential slices, of which only the visible ones traverse a 32-wide BVH over the lights, sorted by
/// Morton code. Olsson, Billeter and Assarsson, "Clustered Deferred and Forward Shading", 2012; van Oosten, "Volume
/// Tiled Forward Shading", 2017. It has no budget.
///
/// A frame takes five steps: mark the visible clusters, cull the lights to the frustum, sort them, build the BVH, and
/// traverse it for each cluster.
class FrustumBvh final : public LightAssignment {
public:
    /// `scene` must contain every surface. `tilePixels` must be a power of two.
    FrustumBvh(rhi::Device& device, LightPool& lights, const Bounds& scene, uint32_t tilePixels);

    AssignmentShaders shaders() const override;
    const rhi::Shader* markShader() const override;
    void assign(const View& view, const Marks& marks) override;
    rhi::Bindings prepareBatch(uint32_t batch) override;
    ClusterStats measure(const rhi::Texture& depth) override;
    size_t memoryBytes() const override;

    /// Waits for the last frame, and returns whether its lists were built without overflow.
    bool isComplete();

private:
    /// These fill `info_` for this frame, and grow the buffers to match.
    void layOutClusters(const View& view);
    void layOutTree();
    rhi::Bindings getBuildBindings();

    rhi::Device& device_;
    Bounds scene_;
    gpu::FrustumInfo info_{};
    rhi::Pipeline markClusters_, cullLights_, buildNodes_, traverseTree_;
    std::optional<RadixSort> sort_;
    rhi::Buffer infoBuffer_, state_, grid_, references_, sortedSpheres_, nodes_;
};

} // namespace myriad::app
