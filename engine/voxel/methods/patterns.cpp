#include <myriad/voxel/methods/patterns.h>

#include <myriad/shaders/voxel/types.h>

namespace myriad {
namespace {

/// A box within a block, as a mask and as its entry in a table.
struct EmptyBox {
    uint64_t voxels;
    uint32_t entry;
};

/// Grows a box from the voxel `bit` by one layer per face, round-robin, until `solids` or the block bounds stop it.
EmptyBox growEmptyBox(uint64_t solids, uint32_t bit) {
    const ivec3 up = getCellFromBit(bit);
    // The extent of the box towards the faces +X, -X, +Y and so on; 3 is the block's boundary.
    std::array extents{up.x, 3 - up.x, up.y, 3 - up.y, up.z, 3 - up.z};
    uint64_t voxels = uint64_t{1} << bit;
    for (int layer = 1; layer < 4; ++layer) {
        for (uint32_t face = 0; face < 6; ++face) {
            const uint32_t stride = 1U << (face & ~1U);
            const uint64_t grown = voxels | (face % 2 == 0 ? voxels << stride : voxels >> stride);
            if (extents[face] < 3 && (grown & solids) == 0) {
                voxels = grown;
                ++extents[face];
            }
        }
    }
    uint32_t entry = 0;
    for (uint32_t face = 0; face < 6; ++face)
        entry |= extents[face] << 2 * face;
    return {voxels, entry};
}

} // namespace

uint32_t Patterns::acquire(uint64_t mask) {
    const auto [found, isNew] = indicesByMask_.try_emplace(mask);
    uint32_t& index = found->second;
    if (isNew) {
        const uint32_t address = words_.allocate(gpu::kPatternWords);
        writeTable(address, mask);
        index = address / gpu::kPatternWords;
        patterns_.resize(std::max<size_t>(patterns_.size(), index + 1));
        patterns_[index].mask = mask;
    }
    ++patterns_[index].referenceCount;
    return index;
}

void Patterns::release(uint32_t index) {
    if (Pattern& pattern = patterns_[index]; --pattern.referenceCount == 0) {
        indicesByMask_.erase(pattern.mask);
        words_.release(index * gpu::kPatternWords, gpu::kPatternWords);
    }
}

void Patterns::writeTable(uint32_t address, uint64_t mask) {
    std::array<uint32_t, 64> entries;
    std::array<int, 64> sizes{};
    entries.fill(gpu::kPatternSolid);
    // Each box is reused for all of its voxels that have no larger one, which avoids growing a box per voxel.
    for (uint64_t remaining = ~mask; remaining != 0;) {
        const EmptyBox box = growEmptyBox(mask, std::countr_zero(remaining));
        const int size = std::popcount(box.voxels);
        forEachBit(box.voxels, [&](uint32_t bit) {
            if (size > sizes[bit]) {
                sizes[bit] = size;
                entries[bit] = box.entry;
            }
        });
        remaining &= ~box.voxels;
    }
    for (size_t i = 0; i < gpu::kPatternWords; ++i)
        words_.set(address + i, entries[2 * i] | entries[2 * i + 1] << 16U);
}

} // namespace myriad
