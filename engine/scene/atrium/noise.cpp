#include <myriad/scene/atrium/noise.h>

#include <myriad/core/image.h>

#include <functional>

namespace myriad::atrium {
namespace {

/// Blends the four values around `point` on a grid that wraps at `period`, a power of two.
float interpolate(vec2 point, int period, const auto& valueAt, const auto& ease) {
    const ivec2 fixedPoint(point * 256.0F); // Cheaper than floor() and fract().
    const ivec2 low = (fixedPoint >> 8) & (period - 1);
    const ivec2 high = (low + 1) & (period - 1);
    const vec2 weight = ease(vec2(fixedPoint & 255) / 256.0F);
    return glm::mix(glm::mix(valueAt(low.x, low.y), valueAt(high.x, low.y), weight.x),
                    glm::mix(valueAt(low.x, high.y), valueAt(high.x, high.y), weight.x), weight.y);
}

constexpr int kTableSide = 256;

BasicImage<float> sumOctaves() {
    BasicImage<float> table{uvec2(kTableSide)};
    float amplitude = 0.7F;
    for (int period = 4; period < kTableSide; period *= 2) {
        const auto valueAt = [=](int x, int y) { return 2 * hashToUnit(x + period, y) - 1; };
        const auto smooth = [](vec2 t) { return t * t * (3.0F - 2.0F * t); };
        for (int y = 0; y < kTableSide; ++y)
            for (int x = 0; x < kTableSide; ++x)
                table.at(x, y) +=
                    amplitude * interpolate(vec2(x, y) * (float(period) / kTableSide), period, valueAt, smooth);
        amplitude *= 0.55F;
    }
    return table;
}

} // namespace

float clouds(vec2 point) {
    // It is sampled millions of times, so the octaves are precomputed.
    static const BasicImage<float> table = sumOctaves();
    return interpolate(
        point * float{kTableSide}, kTableSide, [](int x, int y) { return table.at(x, y); }, std::identity());
}

} // namespace myriad::atrium
