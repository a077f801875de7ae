#pragma once

#include <myriad/core/image.h>

#include <string_view>

namespace myriad {

/// Decodes a Radiance .hdr file: RGBE or XYZE, flat or run-length encoded, in any of the eight orientations. The
/// header's EXPOSURE, COLORCORR and PRIMARIES are ignored. Throws Error, with `name`.
Image decodeHdr(std::string_view bytes, std::string_view name);

} // namespace myriad
