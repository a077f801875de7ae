#pragma once

#include "parity/inputs.h"

#include <myriad/voxel/edit.h>
#include <myriad/voxel/ray.h>

// Grids, edits and rays that are the same on every machine.
namespace myriad::parity {

/// Returns a spherical brush with a random radius and palette index, in or just outside `grid`.
Brush createRandomBrush(const VoxelGrid& grid, Rng& rng);

/// Returns a sparse grid with spheres, cavities, a floor and isolated voxels.
VoxelGrid createRandomGrid(ivec3 size, Rng& rng);

/// Returns `count` rays from inside and outside `grid`, a quarter with a short tMax. They are exactly representable as
/// floats.
std::vector<VoxelRay> createRandomRays(const VoxelGrid& grid, size_t count, Rng& rng);

} // namespace myriad::parity
