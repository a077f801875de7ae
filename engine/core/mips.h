#pragma once

#include <myriad/core/image.h>

namespace myriad {

/// Returns the mip levels below `image`, down to 1x1, averaged in linear space. Drivers' mip generators differ from
/// each other.
std::vector<ByteImage> makeMips(const ByteImage& image, Encoding encoding);

} // namespace myriad
