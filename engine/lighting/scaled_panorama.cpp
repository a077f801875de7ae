#include <myriad/lighting/scaled_panorama.h>

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace myriad {
namespace {

/// Clamps `texel` to [0, 1e30] and replaces NaN by 0, since one invalid texel would spread over the whole image.
vec4 sanitizeTexel(const vec4& texel) {
    return glm::mix(vec4(0), glm::min(texel, 1e30F), glm::greaterThan(texel, vec4(0)));
}

} // namespace

ScaledPanorama::ScaledPanorama(Image panorama) : image(std::move(panorama)) {
    constexpr float kMaxTexelValue = 32752; // Half of the largest half float.
    float maxValue = 1e-20F;
    for (const vec4& texel : image.pixels)
        maxValue = std::max(maxValue, getMaxComponent(vec3(sanitizeTexel(texel))));
    scale = maxValue / kMaxTexelValue;
    for (vec4& texel : image.pixels)
        texel = sanitizeTexel(texel) / scale;
}

std::vector<uint64_t> packHalfFloats(const Image& image) {
    std::vector<uint64_t> halves(image.pixels.size());
    std::ranges::transform(image.pixels, halves.begin(),
                           [](const vec4& texel) { return glm::packHalf4x16(vec4(vec3(texel), 1)); });
    return halves;
}

} // namespace myriad
