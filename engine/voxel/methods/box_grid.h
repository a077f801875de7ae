#pragma once

#include <myriad/voxel/methods/empty_boxes.h>

namespace myriad {

/// A three-level grid in which each empty cell stores an empty box that starts at that cell:
///
///     chunks of 16^3 voxels ──> blocks of 4^3 voxels ──> voxels
///     a flat grid               a table of 64 for each   a table of 64 for each
///                               chunk that holds a voxel mask that occurs: Patterns
///     16 bytes each             1 KiB a table            128 bytes a table
///
/// A chunk or block stores one box per ray direction octant, up to 16 cells per side, which may extend into its
/// neighbors. A word holds either the boxes of two octants or the address of the cell's table. The four words of a cell
/// are in four separate planes, because a ray reads only one.
///
/// A non-empty block instead stores one run per octant: a box of up to 4 blocks per side, in which a voxel is solid
/// only if the block's nearest voxel is. Floors, walls and columns have long runs. A voxel's box that touches a face of
/// the block extends through the run, so a ray that grazes a surface does not stop in every block.
class BoxGrid final : public VoxelStructure {
public:
    explicit BoxGrid(const VoxelGrid& grid);

    bool update(const VoxelBox& edited) override;
    void addConstants(std::vector<rhi::Constant>& constants) const override;

private:
    static constexpr int kChunkShift = 4;

    /// Points `chunk` and its blocks at their tables. Returns whether any mask has changed.
    bool linkChunk(ivec3 chunk);
    /// Permanently reassigns the run bits to the pattern indices.
    void disableRuns();

    BoxLevels levels_;
};

} // namespace myriad
