#pragma once

#include <myriad/core/image.h>

namespace myriad {

/// An environment map, divided by `scale` so that its values fit the range of half floats.
struct ScaledPanorama {
    explicit ScaledPanorama(Image panorama);

    Image image; ///< All values are finite and non-negative.
    float scale;
};

/// Returns the pixels of `image` as the texels of an Rgba16Float texture, with an alpha of 1.
std::vector<uint64_t> packHalfFloats(const Image& image);

} // namespace myriad
