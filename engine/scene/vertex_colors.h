#pragma once

#include <myriad/core/image.h>

#include <span>

namespace myriad {

/// Converts floating-point colors, whose range neither OBJ nor PLY declares, to linear values in [0, 1]. If most
/// non-black colors exceed 2, all are sRGB in [0, 255], or in [0, 65535] if most exceed 255. Otherwise they are in
/// [0, 1] with `unitRangeEncoding`. A non-finite color becomes white, and alpha becomes 1.
void decodeFloatColors(std::span<vec4> colors, Encoding unitRangeEncoding);

} // namespace myriad
