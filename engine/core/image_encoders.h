#pragma once

#include <myriad/core/image.h>

#include <string>

// Encoders that return the bytes of an image file, without alpha. The output does not depend on the thread count.
namespace myriad {

/// Encodes values in [0, 1] with 8 bits per channel.
std::string encodePng(const Image& image);
/// Stores 32-bit floats unchanged.
std::string encodePfm(const Image& image);

} // namespace myriad
