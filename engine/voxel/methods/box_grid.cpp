#include <myriad/voxel/methods/box_grid.h>

#include <algorithm>

namespace myriad {

BoxGrid::BoxGrid(const VoxelGrid& grid)
    : VoxelStructure(grid), levels_{grid.box().coarsened(kChunkShift), addPool("voxelCells", 0),
                                    Patterns(addPool("voxelPatterns", 0))} {
    const VoxelBox& chunks = levels_.chunks;
    std::vector<bool> isFilled(chunks.count());
    grid.forEachBrick(
        [&](ivec3 corner, const VoxelGrid::Brick&) { isFilled[chunks.getLinearIndex(corner >> kChunkShift)] = true; });
    const size_t chunkWords = chunks.count() * gpu::kBoxWordsPerCell;
    levels_.cells.reserve(chunkWords + std::count(isFilled.begin(), isFilled.end(), true) * kBoxTableWords);
    levels_.cells.allocate(chunkWords);
    for (size_t address = 0; address < chunkWords; ++address)
        levels_.cells.set(address, gpu::kBoxFlag);
    chunks.forEach([&](ivec3 chunk) {
        if (isFilled[chunks.getLinearIndex(chunk)])
            linkChunk(chunk);
    });
    findEmptyBoxes(levels_, chunks);
}

bool BoxGrid::update(const VoxelBox& edited) {
    VoxelBox changed = VoxelBox::none();
    edited.coarsened(kChunkShift).forEach([&](ivec3 chunk) {
        if (linkChunk(chunk))
            changed = changed.joinedWith({chunk, chunk + 1});
    });
    if (changed.count() > 0)
        findEmptyBoxes(levels_, changed);
    return true;
}

void BoxGrid::addConstants(std::vector<rhi::Constant>& constants) const {
    VoxelStructure::addConstants(constants);
    if (levels_.runBits == 0)
        constants.push_back({"kBlocksHaveRuns", 0});
}

bool BoxGrid::linkChunk(ivec3 chunk) {
    auto& [chunks, cells, patterns, runBits] = levels_;
    std::array<uint64_t, 64> masks;
    uint64_t maskUnion = 0;
    for (uint32_t bit = 0; bit < 64; ++bit)
        maskUnion |= masks[bit] = grid().maskOf(chunk * 4 + getCellFromBit(bit));
    const size_t chunkIndex = chunks.getLinearIndex(chunk);
    const bool wasEmpty = isBox(cells[chunkIndex]);
    if (wasEmpty && maskUnion == 0)
        return false;
    if (patterns.end() + masks.size() > gpu::kBoxFlag >> runBits)
        disableRuns();

    const uint32_t table = wasEmpty ? cells.allocate(kBoxTableWords) : cells[chunkIndex];
    bool changed = false;
    for (uint32_t bit = 0; bit < 64; ++bit) {
        const uint32_t old = wasEmpty ? gpu::kBoxFlag : cells[table + bit];
        if (!wasEmpty && masks[bit] == levels_.maskOf(old))
            continue;
        const uint32_t word = masks[bit] == 0 ? gpu::kBoxFlag : patterns.acquire(masks[bit]) << runBits;
        if (!isBox(old))
            patterns.release(old >> runBits);
        for (uint32_t plane = 0; plane < gpu::kBoxWordsPerCell; ++plane)
            cells.set(table + 64 * plane + bit, word);
        changed = true;
    }
    for (uint32_t plane = 0; plane < gpu::kBoxWordsPerCell; ++plane)
        cells.set(chunkIndex + plane * chunks.count(), maskUnion == 0 ? gpu::kBoxFlag : table + 64 * plane);
    if (maskUnion == 0)
        cells.release(table, kBoxTableWords);
    return changed;
}

void BoxGrid::disableRuns() {
    WordPool& cells = levels_.cells;
    for (size_t chunkIndex = 0; chunkIndex < levels_.chunks.count(); ++chunkIndex) {
        const uint32_t table = cells[chunkIndex];
        for (size_t i = 0; !isBox(table) && i < kBoxTableWords; ++i)
            if (!isBox(cells[table + i]))
                cells.set(table + i, cells[table + i] >> levels_.runBits);
    }
    levels_.runBits = 0;
}

} // namespace myriad
