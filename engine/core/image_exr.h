#pragma once

#include <myriad/core/image.h>

#include <filesystem>
#include <string>

namespace myriad {

/// Reads the data window of an EXR file's first part: RGB or luminance with optional chroma, each with optional alpha,
/// or a single channel of any name as grey. Throws Error.
Image readExr(const std::filesystem::path& path);

/// Returns a losslessly compressed EXR file with 32-bit float R, G and B channels.
std::string encodeExr(const Image& image);

} // namespace myriad
