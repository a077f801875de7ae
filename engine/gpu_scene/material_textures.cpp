#include <myriad/gpu_scene/material_textures.h>

#include <myriad/core/mips.h>

#include <tbb/parallel_for.h>

#include <set>

namespace myriad {
namespace {

constexpr uint32_t kAnisotropy = 8;

rhi::Wrap convertWrap(Map::Wrap wrap) {
    if (wrap == Map::Wrap::Repeat)
        return rhi::Wrap::Repeat;
    return wrap == Map::Wrap::Mirror ? rhi::Wrap::Mirror : rhi::Wrap::Clamp;
}

} // namespace

MaterialTextures::MaterialTextures(rhi::Device& device, const ImageList& images)
    : device_(device), images_(images), white_(device.createTexture({.name = "white"})) {
    device.commands().write(white_, glm::u8vec4(255));
}

void MaterialTextures::upload(std::span<const Material> materials, const Progress& onProgress) {
    std::set<Key> missing;
    for (const Material& material : materials)
        for (const MapSlot& slot : std::span(kMapSlots).first(gpu::kRasterMapCount))
            if (const std::optional<Map>& map = material.*slot.map;
                map && !textures_.contains({map->image, slot.encoding}))
                missing.emplace(map->image, slot.encoding);
    const std::vector keys(missing.begin(), missing.end());

    // Mips are computed a few images at a time, which bounds their memory and the time between progress reports.
    const size_t batchSize = 2 * static_cast<size_t>(tbb::this_task_arena::max_concurrency());
    for (size_t first = 0; first < keys.size(); first += batchSize) {
        if (onProgress)
            onProgress(static_cast<double>(first) / static_cast<double>(keys.size()));
        std::vector<std::vector<ByteImage>> mips(std::min(batchSize, keys.size() - first));
        tbb::parallel_for(size_t{0}, mips.size(), [&](size_t i) {
            mips[i] = makeMips(*images_[keys[first + i].first], keys[first + i].second);
        });
        for (size_t i = 0; i < mips.size(); ++i)
            uploadImage(keys[first + i], mips[i]);
    }
}

std::array<rhi::Binding, gpu::kRasterMapCount> MaterialTextures::getBindings(const Material& material) {
    std::array<rhi::Binding, gpu::kRasterMapCount> bindings;
    for (size_t i = 0; i < bindings.size(); ++i) {
        const MapSlot& slot = kMapSlots[i];
        const std::optional<Map>& map = material.*slot.map;
        bindings[i] = map ? rhi::Binding(slot.binding, textures_.at({map->image, slot.encoding}), getSampler(*map))
                          : rhi::Binding(slot.binding, white_);
    }
    return bindings;
}

void MaterialTextures::uploadImage(Key key, std::span<const ByteImage> mips) {
    const auto [index, encoding] = key;
    const ByteImage& image = *images_[index];
    rhi::Texture texture =
        device_.createTexture({.name = fmt::format("image {}", index),
                               .format = encoding == Encoding::Srgb ? rhi::Format::Rgba8Srgb : rhi::Format::Rgba8,
                               .size = image.size,
                               .levels = static_cast<uint32_t>(mips.size() + 1)});
    device_.commands().write(texture, image.pixels);
    for (uint32_t level = 1; level <= mips.size(); ++level)
        device_.commands().write(texture, mips[level - 1].pixels, level);
    textures_.emplace(key, std::move(texture));
}

const rhi::Sampler& MaterialTextures::getSampler(const Map& map) {
    const bool isTrilinear = !map.nearest && !map.nearestMinified && map.mipmapped; // Anisotropy would blur the others.
    const rhi::SamplerDesc desc{.magnify = map.nearest ? rhi::Filter::Nearest : rhi::Filter::Linear,
                                .minify = map.nearestMinified ? rhi::Filter::Nearest : rhi::Filter::Linear,
                                .wrapU = convertWrap(map.wrapU),
                                .wrapV = convertWrap(map.wrapV),
                                .anisotropy = isTrilinear ? kAnisotropy : 1,
                                .mipmapped = map.mipmapped};
    rhi::Sampler& sampler = samplers_[desc];
    if (!sampler)
        sampler = device_.createSampler(desc);
    return sampler;
}

} // namespace myriad
