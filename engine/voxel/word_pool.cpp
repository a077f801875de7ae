#include <myriad/voxel/word_pool.h>

#include <myriad/shaders/voxel/types.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr size_t kRow = gpu::kPoolRowWords;

} // namespace

WordPool::WordPool(const std::string& name, size_t fixedWords)
    : name_(name), bufferName_(name + "Buffer"), textureName_(name + "Texture") {
    allocate(fixedWords);
}

uint32_t WordPool::allocate(size_t words) {
    if (const auto found = freeLists_.find(words); found != freeLists_.end() && !found->second.empty()) {
        const uint32_t address = found->second.back();
        found->second.pop_back();
        return address;
    }
    requireCapacity(words);
    used_ += words;
    if (used_ > words_.size()) {
        dirtyPages_.resize(divideRoundingUp(used_, kPageWords), 1);
        words_.resize(dirtyPages_.size() * kPageWords);
    }
    return static_cast<uint32_t>(used_ - words);
}

void WordPool::reserve(size_t extraWords) {
    requireCapacity(extraWords);
    if (used_ + extraWords > words_.capacity())
        words_.reserve(2 * (used_ + extraWords)); // Untouched pages use no physical memory.
}

void WordPool::requireCapacity(size_t extraWords) const {
    if (used_ + extraWords > kMaxWords)
        throw Error("the voxels are too many for this method: one of its tables would pass {} MiB",
                    kMaxWords * sizeof(uint32_t) >> 20U);
}

std::optional<rhi::Constant> WordPool::constant() const {
    return inTexture_ ? std::optional(rhi::Constant{name_ + "InTexture", 1}) : std::nullopt;
}

void WordPool::makeGpuCopy(rhi::Device& device) {
    constexpr size_t kBufferWords = rhi::profile::kStorageBufferBytes / sizeof(uint32_t);
    inTexture_ = words_.size() > kBufferWords;
    // Spare capacity makes full uploads after an edit rare.
    const size_t rows = divideRoundingUp(words_.size() + words_.size() / 8 + 1, kRow);
    gpuWords_ = std::min(rows * kRow, inTexture_ ? kMaxWords : kBufferWords);
    buffer_ = device.createBuffer({.name = name_, .size = (inTexture_ ? 1 : gpuWords_) * sizeof(uint32_t)});
    texture_ = device.createTexture(
        {.name = name_, .format = rhi::Format::R32Uint, .size = inTexture_ ? uvec2(kRow, gpuWords_ / kRow) : uvec2(1)});
    std::ranges::fill(dirtyPages_, 1);
}

void WordPool::upload(rhi::Device& device) {
    if (!buffer_ || words_.size() > gpuWords_)
        makeGpuCopy(device);
    const std::vector<rhi::ByteRange> changes = takeDirtyRanges();
    if (!inTexture_)
        return device.commands().writeRanges(buffer_, words_, changes);
    for (const auto [offset, size] : changes) {
        const size_t first = offset / sizeof(uint32_t);
        const auto run = std::span(words_).subspan(first, size / sizeof(uint32_t));
        device.commands().write(texture_, run, {.corner = {first % kRow, first / kRow, 0}, .size = {run.size(), 1, 1}});
    }
}

std::vector<rhi::ByteRange> WordPool::takeDirtyRanges() {
    constexpr size_t kPageBytes = kPageWords * sizeof(uint32_t);
    const std::string_view flags(dirtyPages_.data(), dirtyPages_.size());
    std::vector<rhi::ByteRange> ranges;
    for (size_t page = flags.find('\1'); page != std::string_view::npos; page = flags.find('\1', page)) {
        dirtyPages_[page] = 0;
        if (ranges.empty() || ranges.back().offset + ranges.back().size < page * kPageBytes ||
            (inTexture_ && page * kPageWords % kRow == 0))
            ranges.push_back({page * kPageBytes});
        ranges.back().size += kPageBytes;
    }
    return ranges;
}

} // namespace myriad
