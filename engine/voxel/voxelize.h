#pragma once

#include <myriad/scene/scene.h>
#include <myriad/voxel/grid.h>

namespace myriad {

/// The limit includes instances. A triangle takes 8 bytes per sector that it overlaps.
inline constexpr size_t kMaxVoxelizedTriangles = size_t{1} << 28U;

/// Voxelizes `scene` conservatively, except where the alpha test fails, so a closed mesh gives a watertight shell. The
/// longest side has `resolution` voxels. The result is independent of the thread count.
VoxelGrid voxelize(const Scene& scene, uint32_t resolution);

} // namespace myriad
