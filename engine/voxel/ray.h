#pragma once

#include <myriad/voxel/grid.h>

namespace myriad {

/// Positions are in voxels, from the grid's minimum corner. Distances are in multiples of the direction's length.
struct VoxelRay {
    dvec3 origin{0};
    dvec3 direction{0};
    double reach = 1e30; ///< The maximum hit distance (tMax).
};

struct VoxelHit {
    double distance = -1; ///< Negative for a miss, and 0 if the ray starts inside a solid voxel.
    ivec3 voxel{0};
    ivec3 normal{0}; ///< The normal of the entry face.
    uint32_t steps = 0;

    explicit operator bool() const { return distance >= 0; }
};

/// Returns whether `a` and `b` hit the same voxel or both miss.
inline bool isSameVoxel(const VoxelHit& a, const VoxelHit& b) {
    return a ? b && a.voxel == b.voxel : !b;
}

/// Casts `ray` on the CPU with a double-precision DDA. It is the reference for the GPU traversal methods.
VoxelHit pick(const VoxelGrid& grid, const VoxelRay& ray);

} // namespace myriad
