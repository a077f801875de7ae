#include <myriad/gpu_scene/map_atlas.h>

#include <tbb/parallel_for.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr uint32_t kPagesPerLayer = gpu::kPagesAcross * gpu::kPagesAcross;

/// The border of a mirrored image is the same as that of a clamped one.
uint32_t wrapTexel(int texel, uint32_t size, Map::Wrap wrap) {
    return wrap == Map::Wrap::Repeat ? (texel + size) % size : std::clamp(texel, 0, static_cast<int>(size) - 1);
}

} // namespace

MapAtlas::MapAtlas(rhi::Device& device, const ImageList& images, Encoding encoding)
    : device_(device), images_(images), encoding_(encoding) {
    createTexture(1);
}

uint32_t MapAtlas::add(const Map& map) {
    const uvec2 size = images_[map.image]->size;
    const Source source{map.image, map.wrapU, map.wrapV};
    const auto [entry, isNew] = firstPages_.try_emplace(source, pages_.size());
    if (isNew)
        for (uint32_t y = 0; y <= size.y; y += gpu::kPageStep)
            for (uint32_t x = 0; x <= size.x; x += gpu::kPageStep)
                pages_.push_back({source, ivec2(x, y) - 1});
    return entry->second;
}

void MapAtlas::upload() {
    const auto pageCount = static_cast<uint32_t>(pages_.size());
    if (pageCount == uploadedCount_)
        return;
    try {
        if (pageCount > capacity_)
            createTexture(std::max(pageCount, capacity_ + capacity_ / 2));
    } catch (const Error&) {
        pages_.resize(uploadedCount_);
        std::erase_if(firstPages_, [&](const auto& entry) { return entry.second >= uploadedCount_; });
        throw;
    }
    // Each upload is whole rows of pages within one layer.
    for (uint32_t first = uploadedCount_ / gpu::kPagesAcross * gpu::kPagesAcross; first < pageCount;) {
        const uint32_t count = std::min(pageCount - first, kPagesPerLayer - first % kPagesPerLayer);
        ByteImage rows({texture_.desc().size.x, divideRoundingUp(count, gpu::kPagesAcross) * gpu::kPageSide});
        tbb::parallel_for(0U, count, [&](uint32_t i) {
            copyPage(pages_[first + i], rows, uvec2(i % gpu::kPagesAcross, i / gpu::kPagesAcross) * gpu::kPageSide);
        });
        const uvec3 corner(0, first % kPagesPerLayer / gpu::kPagesAcross * gpu::kPageSide, first / kPagesPerLayer);
        device_.commands().write(texture_, rows.pixels, {.corner = corner, .size = {rows.size, 1}});
        first += count;
    }
    uploadedCount_ = pageCount;
}

void MapAtlas::createTexture(uint32_t pageCount) {
    const uvec3 pages(glm::min(uvec2(pageCount, divideRoundingUp(pageCount, gpu::kPagesAcross)), gpu::kPagesAcross),
                      divideRoundingUp(pageCount, kPagesPerLayer));
    texture_ =
        device_.createTexture({.name = "the atlas of the scene's images",
                               .format = encoding_ == Encoding::Srgb ? rhi::Format::Rgba8Srgb : rhi::Format::Rgba8,
                               .size = uvec2(pages) * gpu::kPageSide,
                               .depth = pages.z});
    capacity_ = pages.x * pages.y * pages.z;
    uploadedCount_ = 0;
}

void MapAtlas::copyPage(const Page& page, ByteImage& destination, uvec2 corner) const {
    const auto& [index, wrapU, wrapV] = page.source;
    const ByteImage& image = *images_[index];
    std::array<uint32_t, gpu::kPageSide> columns{};
    for (uint32_t x = 0; x < gpu::kPageSide; ++x)
        columns[x] = wrapTexel(page.corner.x + static_cast<int>(x), image.size.x, wrapU);
    for (uint32_t y = 0; y < gpu::kPageSide; ++y) {
        const uint32_t row = wrapTexel(page.corner.y + static_cast<int>(y), image.size.y, wrapV);
        for (uint32_t x = 0; x < gpu::kPageSide; ++x)
            destination.at(corner.x + x, corner.y + y) = image.at(columns[x], row);
    }
}

} // namespace myriad
