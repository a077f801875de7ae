#pragma once

#include <myriad/voxel/structure.h>

namespace myriad {

/// The structure of multi-dda: one word per brick, which is 0 or the address of the masks of its eight blocks.
class BrickMap final : public VoxelStructure {
public:
    explicit BrickMap(const VoxelGrid& grid);

    bool update(const VoxelBox& edited) override;

private:
    VoxelBox bricks_;
    WordPool& words_;
};

inline constexpr size_t kBrickWords = 16;

/// Writes `brick` at `address`, in the layout of voxel/structures/brick_bits.glsl.
void storeBrick(WordPool& words, uint32_t address, const VoxelGrid::Brick& brick);

} // namespace myriad
