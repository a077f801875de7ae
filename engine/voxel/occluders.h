#pragma once

#include <myriad/lighting/marks.h>
#include <myriad/voxel/grid.h>

namespace myriad {

/// Returns Occluders for rays through `grid`, without their constants and bindings. `traversalIndex` is an index into
/// the CMake list MYRIAD_TRAVERSALS, or nothing for the triangles of a ShadowGrid.
Occluders createOccluders(const VoxelGrid& grid, std::optional<size_t> traversalIndex);

} // namespace myriad
