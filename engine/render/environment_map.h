#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// An environment map for image-based lighting and for the background.
class EnvironmentMap {
public:
    /// `panorama` is equirectangular radiance, with +Y at the top and -Z at the center.
    EnvironmentMap(rhi::Device& device, const Image& panorama);

    /// Returns the factor that converts texel values to radiance. It keeps any radiance within the range of half
    /// floats.
    float scale() const { return scale_; }
    rhi::Bindings bindings() const {
        return {{"panorama", panorama_, sampler_}, {"prefilteredPanoramas", prefiltered_, sampler_}};
    }

private:
    float scale_ = 1;
    rhi::Sampler sampler_;
    rhi::Texture panorama_, prefiltered_;
};

} // namespace myriad
