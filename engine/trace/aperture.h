#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// An aperture image, which gives the bokeh its shape and color.
class Aperture {
public:
    /// `image` is linear transmittance. Each channel is normalized to the total transmission of a clear lens, so
    /// objects in focus keep their color. Throws Error if `image` is black.
    Aperture(rhi::Device& device, const Image& image);

    uvec2 size() const { return size_; }
    const rhi::Texture& texels() const { return texels_; }

private:
    uvec2 size_;
    rhi::Texture texels_;
};

} // namespace myriad
