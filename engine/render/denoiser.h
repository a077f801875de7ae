#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// An edge-aware, variance-guided filter: the spatial part of SVGF (Schied et al. 2017). It leaves a converged image
/// almost unchanged.
class Denoiser {
public:
    Denoiser(rhi::Device& device, uvec2 size);

    /// Records the filter passes and returns the result. The alpha of `light` is the variance of its luminance, negated
    /// if it comes from too few samples. `guides` is packed by render/denoise/guide.glsl.
    const rhi::Texture& run(const rhi::Texture& light, const rhi::Texture& guides);

private:
    rhi::Commands& commands_;
    rhi::Pipeline estimate_, smooth_;
    std::array<rhi::Texture, 2> results_;
};

} // namespace myriad
