#include <myriad/trace/trace_panorama.h>

#include <myriad/lighting/scaled_panorama.h>
#include <myriad/trace/alias_table.h>

namespace myriad {
namespace {

constexpr uvec2 kMaxCells(1024, 512);

/// Returns the mean of the largest channel over the area of `texel`, under bilinear filtering.
double computeFilteredBrightness(const Image& image, ivec2 texel) {
    const ivec2 size = image.size;
    double sum = 0;
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            sum += (x == 0 ? 0.75 : 0.125) * (y == 0 ? 0.75 : 0.125) *
                   getMaxComponent(
                       vec3(image.at((texel.x + x + size.x) % size.x, glm::clamp(texel.y + y, 0, size.y - 1))));
    return sum;
}

double computeCellBrightness(const Image& image, uvec2 cell, uvec2 cells) {
    const uvec2 first = cell * image.size / cells;
    const uvec2 end = ((cell + 1U) * image.size + cells - 1U) / cells;
    double sum = 0;
    for (uint32_t y = first.y; y < end.y; ++y)
        for (uint32_t x = first.x; x < end.x; ++x)
            sum += computeFilteredBrightness(image, ivec2(x, y));
    return sum / ((end.x - first.x) * (end.y - first.y));
}

std::vector<WeightedItem> computeCellWeights(const Image& image, uvec2 cells) {
    const auto computeCellSolidAngle = [&](size_t row) {
        const dvec2 heights = glm::cos((dvec2(0, 1) + static_cast<double>(row)) * (kPi / cells.y));
        return 2 * kPi / cells.x * (heights.x - heights.y);
    };
    std::vector<WeightedItem> items;
    for (uint32_t y = 0; y < cells.y; ++y)
        for (uint32_t x = 0; x < cells.x; ++x)
            items.push_back({computeCellBrightness(image, {x, y}, cells) * computeCellSolidAngle(y)});
    const double total = std::max(computeTotalWeight(items), 1e-300);
    for (size_t i = 0; i < items.size(); ++i)
        items[i].payload.x =
            glm::floatBitsToUint(static_cast<float>(items[i].weight / total / computeCellSolidAngle(i / cells.x)));
    return items;
}

} // namespace

TracePanorama::TracePanorama(rhi::Device& device, const Image& panorama)
    : cells_(glm::min(panorama.size, kMaxCells)), sampler_(device.createSampler({.wrapU = rhi::Wrap::Repeat})),
      texels_(device.createTexture({.name = "panorama", .format = rhi::Format::Rgba16Float, .size = panorama.size})) {
    const ScaledPanorama scaled(panorama);
    scale_ = scaled.scale;
    device.commands().write(texels_, packHalfFloats(scaled.image));
    table_ = createAliasTable(device, "panorama cells", computeCellWeights(scaled.image, cells_));
}

} // namespace myriad
