#pragma once

#include <myriad/voxel/grid.h>

#include <map>

namespace myriad::test {

/// Palette indices by voxel coordinates.
using Voxels = std::map<std::array<int, 3>, int>;

inline Voxels collectVoxels(const VoxelGrid& grid, ivec3 shift = ivec3(0)) {
    Voxels voxels;
    grid.forEachVoxel([&](ivec3 at, uint8_t index) {
        voxels[{at.x + shift.x, at.y + shift.y, at.z + shift.z}] = index;
    });
    return voxels;
}

} // namespace myriad::test
