#pragma once

#include <myriad/core/math.h>

#include <algorithm>

namespace myriad {

/// Returns the size of a dispatch of at least `threadCount` threads, which can be more than one axis allows. Its shader
/// includes compute/linear_dispatch.glsl.
inline uvec3 wrapThreads(size_t threadCount) {
    constexpr size_t kRowThreads = 16384;
    return {std::min(threadCount, kRowThreads), divideRoundingUp(threadCount, kRowThreads), 1};
}

} // namespace myriad
