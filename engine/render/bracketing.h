#pragma once

#include <myriad/core/image.h>

#include <functional>

namespace myriad {

/// Recovers the radiance that a half-float color target has clamped or flushed to zero, by exposure bracketing.
/// `image` is the target's linear radiance when shaded with the factor `exposure`, and `shade` returns the same for
/// another factor. With `hasBlending`, a clamped value may lie hidden behind a transparent surface.
Image mergeExposures(Image image, float exposure, bool hasBlending, const std::function<Image(float)>& shade);

} // namespace myriad
