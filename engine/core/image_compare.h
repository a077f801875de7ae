#pragma once

#include <myriad/core/image.h>

namespace myriad {

/// The error metrics of an image's RGB against a reference. If either image has a NaN or an infinity, every metric is
/// infinite.
struct ImageDifference {
    double meanError = 0;   ///< The sum of absolute differences, divided by the reference's sum.
    double energyError = 0; ///< The signed difference of the sums, divided by the reference's sum.
    /// The maximum difference between the sums of a 16x16 block, divided by the larger of the reference's sum in that
    /// block and its mean block sum.
    double blockError = 0;
};

/// Returns the error of `image` against `reference`. Both must have the same size.
ImageDifference compareImages(const Image& image, const Image& reference);

/// Returns a false-color image of the error of `image`: black for none, red at 1% of the mean of `reference`, yellow at
/// 10%, and white at 100%.
Image heatMap(const Image& image, const Image& reference);

/// Downsamples `image` to the mean of each block of `side` x `side` pixels. Blocks at the edges may be smaller.
Image meansOfBlocks(const Image& image, uint32_t side);

} // namespace myriad
