#pragma once

#include <myriad/lighting/light_sampler.h>
#include <myriad/render/basic_renderer.h>
#include <myriad/render/denoiser.h>
#include <myriad/voxel/gpu_voxels.h>

namespace myriad {

/// Path-traces the diffuse light that reaches each pixel's voxel from the environment and from other voxels. Samples
/// accumulate while nothing changes. Otherwise, a short history is reprojected.
class IndirectDiffuse {
public:
    IndirectDiffuse(rhi::Device& device, GpuVoxels& voxels, LightPool& lights, const RendererDesc& desc);

    /// Records `shot.paths` paths per pixel and returns the denoised result. `bindings` holds the frame uniforms and
    /// the G-buffer. `lightingChanged` is true if the environment or the directional lights have changed.
    const rhi::Texture& trace(const Shot& shot, const View& view, const rhi::Bindings& bindings, bool lightingChanged);
    uint32_t getAccumulatedPathCount() const { return accumulatedPathCount_; }
    void restart() {
        previousView_.reset();
        sampleIndex_ = accumulatedPathCount_ = 0;
    }

private:
    struct History {
        rhi::Texture light, counts, guides;
    };

    void addPath(const rhi::Pipeline& kernel, const rhi::Bindings& bindings, gpu::BouncePass pass);

    rhi::Device& device_;
    GpuVoxels& voxels_;
    LightPool& lights_;
    uint32_t bounces_;
    LightSampler sampler_;
    Denoiser denoiser_;
    History history_, nextHistory_;
    std::optional<View> previousView_;
    uint64_t voxelVersion_ = 0;
    std::optional<uint64_t> lightVersion_;
    uint32_t sampleIndex_ = 0;
    uint32_t accumulatedPathCount_ = 0;
};

} // namespace myriad
