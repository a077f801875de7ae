#pragma once

#include <myriad/core/image.h>

#include <string_view>

namespace myriad {

/// Implements decodeImage for a PNG whose size has been validated. The file's gamma is ignored. Throws Error.
ByteImage decodePng(std::string_view bytes, std::string_view name);

} // namespace myriad
