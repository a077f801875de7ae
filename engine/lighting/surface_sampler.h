#pragma once

#include <myriad/lighting/marks.h>
#include <myriad/lighting/view.h>

namespace myriad {

/// The part of a Clipmap that samples each cell's visible surface, and uses the samples to trace shadows and to choose
/// the lights that a list keeps. Its per-cell dispatches are indirect, and are empty in a frame that has no shadows and
/// cuts no list. In each function, `scratch` has the clipmap's bindings, and `dispatches` holds a
/// gpu::DispatchArguments.
class SurfaceSampler {
public:
    explicit SurfaceSampler(rhi::Device& device);

    /// Records the upload of what the other functions need to know. `origin` is the light pool's.
    void prepare(const View& view, const dvec3& origin, const Marks& marks);

    /// Records flagging the nodes of the light tree whose lights have an occluder between them.
    void traceAggregates(const Occluders& occluders, const rhi::Bindings& scratch, const rhi::Buffer& dispatches);
    /// Records the choice of each cell's samples.
    void collectSamples(const Marks& marks, const rhi::Bindings& scratch, const rhi::Buffer& dispatches);
    /// Records the rays from the samples, and then the selection of each cell's list. The cells are split over
    /// `dispatchCount` submissions.
    void selectLights(const Marks& marks, const rhi::Bindings& scratch, const rhi::Buffer& dispatches,
                      uint32_t dispatchCount);
    /// Records the shadow pass. `marks` has a depth buffer and shadows.
    void tracePixels(const Marks& marks, const rhi::Bindings& scratch);

    /// Returns what shaders read of the shadow pass's results.
    rhi::Bindings getBindings() const;
    size_t getMemoryBytes() const { return info_.bytes() + pixelLists_.bytes() + pixelShadows_.bytes(); }

private:
    void createPixelTextures(uvec2 size);
    rhi::Bindings getSurfaceBindings(const Marks& marks) const;
    rhi::Pipeline createTracePipeline(const rhi::Shader* kernel, const Occluders& occluders);

    rhi::Device& device_;
    rhi::Pipeline collectSamples_, resolveSamples_, selectLights_;
    rhi::Buffer info_;
    rhi::Texture pixelLists_, pixelShadows_;
    rhi::Texture noDepth_, noNormals_; ///< Bound in place of what the marks lack.
};

} // namespace myriad
