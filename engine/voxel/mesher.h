#pragma once

#include <myriad/scene/scene.h>
#include <myriad/voxel/grid.h>

namespace myriad {

/// A rectangle of exposed faces. Its sides run along the two axes that cyclically follow its normal's axis.
struct VoxelQuad {
    glm::vec<3, uint16_t> first; ///< The voxel at its minimum corner.
    uint8_t face;                ///< -X, +X, -Y, +Y, -Z, +Z.
    glm::vec<2, uint8_t> size;
};

/// Merges the exposed faces of `grid` into rectangles of at most 64 x 64. If `byIndex` is true, only faces with the
/// same palette index merge.
std::vector<VoxelQuad> buildGreedyQuads(const VoxelGrid& grid, bool byIndex);

/// Converts the surface of `grid` to triangle meshes, with one material per used palette index.
Scene convertVoxelsToScene(const VoxelGrid& grid);

} // namespace myriad
