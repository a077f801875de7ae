#pragma once

#include <myriad/core/math.h>

#include <bit>
#include <utility>

// Boxes and bit masks of cells. A cell is a voxel or, at a coarser level, a cube of voxels.
namespace myriad {

/// The cells from `min` up to, but not including, `end`.
struct VoxelBox {
    ivec3 min{0};
    ivec3 end{0};

    /// Returns the empty box that is the identity of joinedWith (union).
    static VoxelBox none() { return {ivec3(1 << 20), ivec3(-(1 << 20))}; }

    ivec3 size() const { return glm::max(end - min, 0); }
    size_t count() const { return static_cast<size_t>(size().x) * size().y * size().z; }
    bool contains(ivec3 cell) const { return glm::all(glm::lessThan(uvec3(cell - min), uvec3(size()))); }
    VoxelBox within(const VoxelBox& other) const { return {glm::max(min, other.min), glm::min(end, other.end)}; }
    VoxelBox joinedWith(const VoxelBox& other) const { return {glm::min(min, other.min), glm::max(end, other.end)}; }
    /// Returns the box of the cells that this box overlaps on a grid 2^shift times coarser.
    VoxelBox coarsened(int shift) const { return {min >> shift, ((end - 1) >> shift) + 1}; }
    /// Returns the linear index of `cell` in the order of forEach, in which x varies fastest.
    size_t getLinearIndex(ivec3 cell) const {
        return (static_cast<size_t>(cell.z - min.z) * size().y + (cell.y - min.y)) * size().x + (cell.x - min.x);
    }
    void forEach(const auto& visit) const {
        for (ivec3 cell = min; cell.z < end.z; ++cell.z)
            for (cell.y = min.y; cell.y < end.y; ++cell.y)
                for (cell.x = min.x; cell.x < end.x; ++cell.x)
                    visit(std::as_const(cell));
    }
};

/// A block is 4 x 4 x 4 cells, and a mask has one bit per cell. These functions convert between cell and bit index.
inline uint32_t getCellBit(ivec3 cell) {
    return (cell.z & 3) << 4 | (cell.y & 3) << 2 | (cell.x & 3);
}
inline ivec3 getCellFromBit(uint32_t bit) {
    return ivec3(bit, bit >> 2U, bit >> 4U) & 3;
}

/// The same for 2 x 2 x 2 cells: bits 0 to 2 of an octant index are the x, y and z coordinates.
inline uint32_t getOctantIndex(ivec3 cell) {
    return (cell.z & 1) << 2 | (cell.y & 1) << 1 | (cell.x & 1);
}
inline ivec3 getCellFromOctant(uint32_t octant) {
    return ivec3(octant, octant >> 1U, octant >> 2U) & 1;
}

/// Calls `visit` with the index of each set bit of `mask`, in ascending order.
void forEachBit(uint64_t mask, const auto& visit) {
    for (; mask != 0; mask &= mask - 1)
        visit(static_cast<uint32_t>(std::countr_zero(mask)));
}

/// Returns the index of the largest component of `v`; the lowest index on a tie.
template <class T>
int findLargestAxis(const glm::vec<3, T>& v) {
    return v.x == getMaxComponent(v) ? 0 : 1 + (v.z > v.y);
}

} // namespace myriad
