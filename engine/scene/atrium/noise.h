#pragma once

#include <myriad/core/math.h>

namespace myriad::atrium {

/// A fixed number from 0 to 1 for each pair of integers.
inline float hashToUnit(int a, int b) {
    uint32_t bits = static_cast<uint32_t>(a) * 0x9E3779B1U + static_cast<uint32_t>(b) * 0x85EBCA77U + 1;
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return static_cast<float>(bits >> 8U) * 0x1p-24F;
}

/// A fixed point between -1 and 1 for each pair of integers.
inline vec3 jitter(int a, int b) {
    return 2.0F * vec3(hashToUnit(a, 3 * b), hashToUnit(a, 3 * b + 1), hashToUnit(a, 3 * b + 2)) - 1.0F;
}

/// Fractal noise between about -1 and 1, which repeats at whole coordinates.
float clouds(vec2 point);

} // namespace myriad::atrium
