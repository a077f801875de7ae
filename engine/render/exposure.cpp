#include <myriad/render/exposure.h>

#include <algorithm>

namespace myriad {

std::optional<float> computeMeteredExposure(const Image& image) {
    constexpr double kMiddleGrey = 0.18;
    constexpr vec3 kLuminanceWeights(0.2126, 0.7152, 0.0722);
    std::vector<float> luminances;
    luminances.reserve(image.pixels.size());
    for (const vec4& pixel : image.pixels)
        if (const float luminance = glm::dot(vec3(pixel), kLuminanceWeights); luminance > 0)
            luminances.push_back(luminance);
    if (luminances.empty())
        return std::nullopt;

    const auto percentile = luminances.begin() + std::ssize(luminances) * 95 / 100;
    std::ranges::nth_element(luminances, percentile);
    double sum = 0;
    for (const float luminance : luminances)
        sum += std::min(luminance, *percentile);
    const double exposureEv = std::log2(kMiddleGrey * static_cast<double>(luminances.size()) / sum);
    return std::clamp(static_cast<float>(std::round(10 * exposureEv) / 10), -kMaxExposureEv, kMaxExposureEv);
}

} // namespace myriad
