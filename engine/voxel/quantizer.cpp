#include <myriad/voxel/quantizer.h>

#include <algorithm>
#include <queue>
#include <span>

namespace myriad {
namespace {

// Emission is a fourth axis next to the three color channels, in units of one 8-bit color step.
constexpr double kEmissiveOffset = 1e5; // Large enough that the first split separates emissive colors.
constexpr double kStepsPerDoubling = 32;

dvec4 toFeatureVector(const VoxelMaterial& material) {
    return {material.color,
            material.emission > 0 ? kEmissiveOffset + kStepsPerDoubling * std::log2(material.emission) : 0};
}

struct ColorBox {
    explicit ColorBox(std::span<VoxelMaterial> members) : samples(members) {
        for (const VoxelMaterial& sample : samples)
            mean += toFeatureVector(sample) / static_cast<double>(samples.size());
        dvec4 squares(0);
        for (const VoxelMaterial& sample : samples)
            squares += (toFeatureVector(sample) - mean) * (toFeatureVector(sample) - mean);
        for (int i = 1; i < 4; ++i)
            axis = squares[i] > squares[axis] ? i : axis;
        error = squares[axis];
    }
    bool operator<(const ColorBox& other) const { return error < other.error; }

    std::span<VoxelMaterial> samples;
    dvec4 mean{0};
    int axis = 0; ///< The axis with the largest squared error.
    double error = 0;
};

} // namespace

Quantizer::Quantizer(std::vector<VoxelMaterial> samples) : table_(size_t{1} << 15U) {
    samples.resize(std::max<size_t>(samples.size(), 1));
    std::priority_queue<ColorBox> boxes;
    boxes.emplace(samples);
    while (boxes.size() + 1 < palette_.size() && boxes.top().error > 0.01) {
        const ColorBox box = boxes.top();
        boxes.pop();
        const auto upper = std::partition(box.samples.begin(), box.samples.end(), [&](const VoxelMaterial& sample) {
            return toFeatureVector(sample)[box.axis] < box.mean[box.axis];
        });
        boxes.emplace(std::span(box.samples.begin(), upper));
        boxes.emplace(std::span(upper, box.samples.end()));
    }
    for (; !boxes.empty(); boxes.pop()) {
        const dvec4& mean = boxes.top().mean;
        palette_[used_++] = {glm::round(dvec3(mean)),
                             mean.w > 0 ? static_cast<float>(std::exp2((mean.w - kEmissiveOffset) / kStepsPerDoubling))
                                        : 0};
    }
    for (int i = 0; i < std::ssize(table_); ++i)
        table_[i] = searchPalette({(ivec3(i, i >> 5, i >> 10) & 31) * 8 + 4});
}

uint8_t Quantizer::nearest(const VoxelMaterial& material) const {
    const ivec3 coarse = ivec3(material.color) >> 3;
    return material.emission > 0 ? searchPalette(material) : table_[coarse.b << 10 | coarse.g << 5 | coarse.r];
}

uint8_t Quantizer::searchPalette(const VoxelMaterial& material) const {
    const dvec4 point = toFeatureVector(material);
    const auto entries = std::span(palette_).first(used_).subspan(1);
    const auto found = std::ranges::min_element(entries, {}, [&](const VoxelMaterial& entry) {
        return glm::dot(toFeatureVector(entry) - point, toFeatureVector(entry) - point);
    });
    return static_cast<uint8_t>(1 + (found - entries.begin()));
}

} // namespace myriad
