#include <myriad/render/bracketing.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr double kMinNormalHalf = 0x1p-14;
constexpr double kMinSubnormalHalf = 0x1p-24;
/// The mean of eight samples of which one was clamped is twice this.
constexpr double kMaybeClamped = 0x1p12;
constexpr double kMinExposure = 0x1p-126;
constexpr double kMaxExposure = 0x1p127;

double findMaxRadiance(const Image& image) {
    float maxRadiance = 0;
    for (const vec4& pixel : image.pixels)
        maxRadiance = std::max(maxRadiance, getMaxComponent(vec3(pixel)));
    return maxRadiance;
}

/// Replaces each channel of `image` by that of `bracket` where `isBetter(current, replacement)`.
void replaceChannels(Image& image, const Image& bracket, const auto& isBetter) {
    for (size_t i = 0; i < image.pixels.size(); ++i)
        for (int channel = 0; channel < 3; ++channel)
            if (isBetter(image.pixels[i][channel], bracket.pixels[i][channel]))
                image.pixels[i][channel] = bracket.pixels[i][channel];
}

void recoverHighlights(Image& image, double exposure, bool hasBlending, const std::function<Image(float)>& shade) {
    constexpr double kStep = 0x1p-16;
    for (bool isFirst = true; exposure * kStep >= kMinExposure; isFirst = false) {
        if (!(isFirst && hasBlending) && findMaxRadiance(image) * exposure < kMaybeClamped)
            return;
        exposure *= kStep;
        replaceChannels(image, shade(static_cast<float>(exposure)), [&](float current, float replacement) {
            return replacement * exposure >= kMinNormalHalf && replacement > 1.004 * current;
        });
    }
}

/// Most images have channels that are exactly zero, so zeros cause only one more bracket, unless all channels are zero.
void recoverShadows(Image& image, double exposure, const std::function<Image(float)>& shade) {
    constexpr double kStep = 0x1p29;
    for (bool isFirst = true; exposure * kStep <= kMaxExposure; isFirst = false) {
        const bool includesZero = isFirst || findMaxRadiance(image) == 0;
        const auto isInexact = [&](float value) { return value * exposure < kMinNormalHalf; };
        const auto needsBracket = [&](float value) { return isInexact(value) && (includesZero || value > 0); };
        if (std::ranges::none_of(image.pixels, [&](const vec4& pixel) {
                return needsBracket(pixel.r) || needsBracket(pixel.g) || needsBracket(pixel.b);
            }))
            return;
        // A bright surface behind a nearly opaque one is clamped in the bracket, which then underestimates the
        // radiance.
        replaceChannels(image, shade(static_cast<float>(exposure * kStep)), [&](float current, float replacement) {
            return isInexact(current) && replacement >= current - 4 * kMinSubnormalHalf / exposure;
        });
        exposure *= kStep;
    }
}

} // namespace

Image mergeExposures(Image image, float exposure, bool hasBlending, const std::function<Image(float)>& shade) {
    recoverHighlights(image, exposure, hasBlending, shade);
    recoverShadows(image, exposure, shade);
    return image;
}

} // namespace myriad
