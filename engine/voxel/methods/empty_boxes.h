#pragma once

#include <myriad/shaders/voxel/types.h>
#include <myriad/voxel/methods/patterns.h>

namespace myriad {

inline constexpr size_t kBoxTableWords = size_t{64} * gpu::kBoxWordsPerCell;

inline bool isBox(uint32_t word) {
    return word >= gpu::kBoxFlag;
}

/// The data of a BoxGrid.
struct BoxLevels {
    VoxelBox chunks;
    WordPool& cells;
    Patterns patterns;
    uint32_t runBits = gpu::kRunBits; ///< 0 if the pattern indices need those bits.

    uint64_t maskOf(uint32_t block) const { return isBox(block) ? 0 : patterns.maskOf(block >> runBits); }
};

/// Recomputes, in parallel, every box and run that can touch the chunks in `changed`.
void findEmptyBoxes(BoxLevels& levels, const VoxelBox& changed);

} // namespace myriad
