#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// An environment map with an alias table for importance sampling.
class TracePanorama {
public:
    /// `panorama` is equirectangular radiance, with +Y at the top and -Z at the center.
    TracePanorama(rhi::Device& device, const Image& panorama);

    /// Returns the factor that converts texel values to radiance.
    float scale() const { return scale_; }
    uvec2 cells() const { return cells_; }
    rhi::Bindings bindings() const { return {{"panorama", texels_, sampler_}, {"panoramaCells", table_}}; }

private:
    float scale_ = 1;
    uvec2 cells_;
    rhi::Sampler sampler_;
    rhi::Texture texels_, table_;
};

} // namespace myriad
