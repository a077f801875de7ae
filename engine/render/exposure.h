#pragma once

#include <myriad/core/image.h>

#include <optional>

namespace myriad {

inline constexpr float kMaxExposureEv = 40;

/// Returns the exposure, in EV and rounded to a tenth, that takes an image of linear radiance to middle grey. It meters
/// the mean luminance of the pixels that are not black, with the brightest 5% limited to the level of the next. An
/// image that is all black has no result.
std::optional<float> computeMeteredExposure(const Image& image);

} // namespace myriad
