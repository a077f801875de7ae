#include <myriad/core/image_compare.h>

#include <myriad/core/error.h>

namespace myriad {
namespace {

constexpr uint32_t kBlockSide = 16;

double sumChannels(const dvec3& rgb) {
    return rgb.r + rgb.g + rgb.b;
}

double computeMagnitude(const Image& image) {
    double sum = std::numeric_limits<double>::min();
    for (const vec4& pixel : image.pixels)
        sum += sumChannels(glm::abs(pixel));
    return sum;
}

} // namespace

ImageDifference compareImages(const Image& image, const Image& reference) {
    MYRIAD_ASSERT(image.size == reference.size, "images of different sizes cannot be compared");
    BasicImage<dvec2> blocks((image.size + kBlockSide - 1U) / kBlockSide); // The difference, and the reference.
    ImageDifference result;
    for (uint32_t y = 0; y < image.size.y; ++y) {
        for (uint32_t x = 0; x < image.size.x; ++x) {
            const dvec3 difference = dvec3(image.at(x, y)) - dvec3(reference.at(x, y));
            result.meanError += sumChannels(glm::abs(difference));
            result.energyError += sumChannels(difference);
            blocks.at(x / kBlockSide, y / kBlockSide) +=
                dvec2(sumChannels(difference), sumChannels(reference.at(x, y)));
        }
    }
    if (constexpr double kInfinity = std::numeric_limits<double>::infinity(); !std::isfinite(result.meanError))
        return {kInfinity, kInfinity, kInfinity};

    const double total = computeMagnitude(reference);
    const double meanBlock = total / static_cast<double>(blocks.pixels.size());
    for (const dvec2& block : blocks.pixels)
        result.blockError = std::max(result.blockError, std::abs(block.x) / std::max(block.y, meanBlock));
    return {result.meanError / total, result.energyError / total, result.blockError};
}

Image heatMap(const Image& image, const Image& reference) {
    MYRIAD_ASSERT(image.size == reference.size, "images of different sizes cannot be compared");
    const double mean = computeMagnitude(reference) / static_cast<double>(reference.pixels.size());
    Image map(image.size);
    for (size_t i = 0; i < map.pixels.size(); ++i) {
        const double error = sumChannels(glm::abs(image.pixels[i] - reference.pixels[i])) / mean;
        const double decades = std::isfinite(error) ? std::log10(std::max(error, 1e-3)) : 0;
        map.pixels[i] = vec4(glm::clamp(decades + dvec3(3, 2, 1), 0.0, 1.0), 1);
    }
    return map;
}

Image meansOfBlocks(const Image& image, uint32_t side) {
    Image means((image.size + side - 1U) / side);
    for (uint32_t y = 0; y < image.size.y; ++y) {
        for (uint32_t x = 0; x < image.size.x; ++x) {
            const uvec2 block = uvec2(x, y) / side;
            const vec2 size = glm::min(image.size - block * side, side);
            means.at(block.x, block.y) += image.at(x, y) / (size.x * size.y);
        }
    }
    return means;
}

} // namespace myriad
