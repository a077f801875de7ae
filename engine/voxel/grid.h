#pragma once

#include <myriad/voxel/lattice.h>
#include <myriad/voxel/palette.h>

#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace myriad {

/// A sparse, editable grid of voxels, each an index into a palette. Index 0 is empty space.
///
///     sectors of 64^3 voxels, one pointer each ──> bricks of 8^3, one pointer each ──> 512 bytes, x fastest
///
/// Memory is allocated only for non-empty bricks, about 0.5 KiB each, and for sectors that were ever non-empty, 4 KiB
/// each.
class VoxelGrid {
public:
    static constexpr int kMaxSide = 4096;
    static constexpr int kBlockShift = 2;
    static constexpr int kBrickShift = 3;
    static constexpr int kSectorShift = 6;
    static constexpr int kBrickSide = 1 << kBrickShift;
    static constexpr int kSectorSide = 1 << kSectorShift;

    /// 8 x 8 x 8 voxels. Its functions take the grid coordinates of a voxel or block, and use only the low bits.
    struct Brick {
        std::array<uint8_t, 512> voxels{};
        std::array<uint64_t, 8> masks{}; ///< The occupancy mask of each 4 x 4 x 4 block.
        uint32_t filled = 0;

        uint8_t at(ivec3 voxel) const { return voxels[getLocalIndex(voxel)]; }
        uint64_t maskOf(ivec3 block) const { return masks[getOctantIndex(block)]; }
        void set(ivec3 voxel, uint8_t index);
        VoxelBox filledBox(ivec3 corner) const;
    };

    /// Throws Error if a component of `size` exceeds kMaxSide.
    explicit VoxelGrid(ivec3 size);

    ivec3 size() const { return size_; }
    VoxelBox box() const { return {ivec3(0), size_}; }
    /// Returns the bounding box of the solid voxels.
    VoxelBox filledBox() const;
    /// Returns the grid's bounds in world space.
    Bounds bounds() const { return {origin, origin + dvec3(size_) * voxelSize}; }
    bool contains(ivec3 voxel) const { return glm::all(glm::lessThan(uvec3(voxel), uvec3(size_))); }

    /// Returns the palette index of `voxel`, or 0 outside the grid.
    uint8_t at(ivec3 voxel) const;
    /// Sets `voxel` to the palette index `index`. Concurrent calls are safe if they are in different sectors.
    void set(ivec3 voxel, uint8_t index);

    /// Pads the grid with one empty sector on each side, if kMaxSide allows. World positions are preserved but grid
    /// coordinates change, so call it before creating an editor or a tracer.
    void addMargin();

    /// Returns the occupancy mask of `block`, whose coordinates are in blocks.
    uint64_t maskOf(ivec3 block) const {
        const Brick* brick = brickAt(block * 4);
        return brick ? brick->maskOf(block) : 0;
    }
    /// Returns the brick that contains `voxel`, or null if that brick is empty.
    const Brick* brickAt(ivec3 voxel) const {
        const Sector* sector = contains(voxel) ? sectors_[getSectorIndex(voxel)].get() : nullptr;
        return sector ? (*sector)[getLocalIndex(voxel >> kBrickShift)].get() : nullptr;
    }
    /// Swaps `brick`, which may be null, with the brick that contains `voxel`.
    void swapBrick(ivec3 voxel, std::unique_ptr<Brick>& brick);
    /// Tests conservatively, at sector granularity, whether `voxels` contains a solid voxel.
    bool mayHoldVoxels(const VoxelBox& voxels) const;

    /// Calls `visit` for each non-empty brick, with the coordinates of its minimum corner.
    void forEachBrick(const std::function<void(ivec3, const Brick&)>& visit) const;
    void forEachVoxel(const std::function<void(ivec3, uint8_t)>& visit) const;

    Palette palette = defaultPalette();
    dvec3 origin{0};      ///< The world position of the minimum corner of voxel (0, 0, 0).
    double voxelSize = 1; ///< In metres.

private:
    using Sector = std::array<std::unique_ptr<Brick>, 512>;

    /// Convert between a cell's coordinates in an 8 x 8 x 8 array and its linear index.
    static size_t getLocalIndex(ivec3 cell) { return (cell.z & 7) << 6 | (cell.y & 7) << 3 | (cell.x & 7); }
    static ivec3 getLocalCell(size_t localIndex) { return ivec3(localIndex, localIndex >> 3U, localIndex >> 6U) & 7; }
    std::unique_ptr<Brick>& getBrickSlot(ivec3 voxel);
    size_t getSectorIndex(ivec3 voxel) const {
        const ivec3 sector = voxel >> kSectorShift;
        return (sector.z * sectorCounts_.y + sector.y) * sectorCounts_.x + sector.x;
    }

    ivec3 size_, sectorCounts_;
    std::vector<std::unique_ptr<Sector>> sectors_;
};

inline uint8_t VoxelGrid::at(ivec3 voxel) const {
    const Brick* brick = brickAt(voxel);
    return brick ? brick->at(voxel) : 0;
}

inline void VoxelGrid::Brick::set(ivec3 voxel, uint8_t index) {
    if ((std::exchange(voxels[getLocalIndex(voxel)], index) != 0) == (index != 0))
        return;
    masks[getOctantIndex(voxel >> kBlockShift)] ^= uint64_t{1} << getCellBit(voxel);
    filled += index != 0 ? 1 : -1;
}

} // namespace myriad
