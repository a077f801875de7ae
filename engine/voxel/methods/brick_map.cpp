#include <myriad/voxel/methods/brick_map.h>

namespace myriad {

BrickMap::BrickMap(const VoxelGrid& grid)
    : VoxelStructure(grid), bricks_(grid.box().coarsened(VoxelGrid::kBrickShift)),
      words_(addPool("voxelLeaves", bricks_.count())) {
    update(grid.box());
}

bool BrickMap::update(const VoxelBox& edited) {
    edited.coarsened(VoxelGrid::kBrickShift).forEach([&](ivec3 cell) {
        const size_t entry = bricks_.getLinearIndex(cell);
        const VoxelGrid::Brick* brick = grid().brickAt(cell * VoxelGrid::kBrickSide);
        if (brick) {
            if (words_[entry] == 0)
                words_.set(entry, words_.allocate(kBrickWords));
            storeBrick(words_, words_[entry], *brick);
        } else if (words_[entry] != 0) {
            words_.release(words_[entry], kBrickWords);
            words_.set(entry, 0);
        }
    });
    return true;
}

void storeBrick(WordPool& words, uint32_t address, const VoxelGrid::Brick& brick) {
    for (size_t block = 0; block < brick.masks.size(); ++block)
        words.setMask(address + 2 * block, brick.masks[block]);
}

} // namespace myriad
