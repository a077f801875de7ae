#include <myriad/scene/vertex_colors.h>

#include <myriad/scene/finite.h>

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace myriad {
namespace {

/// Returns the value that represents full intensity. A majority decides, so that one outlier cannot darken a model.
float detectFullScale(std::span<const vec4> colors) {
    constexpr float kMaxUnitRangeValue = 2; // Color correction and resampling overshoot 1.
    const auto countAbove = [&](float threshold) {
        return std::ranges::count_if(
            colors, [&](const vec4& color) { return isFinite(color) && getMaxComponent(vec3(color)) > threshold; });
    };
    const auto nonBlackCount = countAbove(0);
    if (2 * countAbove(kMaxUnitRangeValue) <= nonBlackCount)
        return 1;
    return 2 * countAbove(255) > nonBlackCount ? 65535 : 255;
}

} // namespace

void decodeFloatColors(std::span<vec4> colors, Encoding unitRangeEncoding) {
    const float fullScale = detectFullScale(colors);
    const bool isSrgb = fullScale > 1 || unitRangeEncoding == Encoding::Srgb;
    for (vec4& color : colors) {
        const vec3 normalized = vec3(color) / fullScale;
        color = clampColor({isSrgb && isFinite(normalized) ? glm::convertSRGBToLinear(normalized) : normalized, 1});
    }
}

} // namespace myriad
