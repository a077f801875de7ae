#pragma once

#include <myriad/voxel/methods/mask_tree.h>

namespace myriad {

// Binary BVHs over the tight bounds of grid cells, split at cell boundaries by the SAH. voxel/structures/box_tree.glsl
// defines the node layout.

/// A BVH whose leaves are bricks.
class BrickBvh final : public VoxelStructure {
public:
    explicit BrickBvh(const VoxelGrid& grid);
};

/// A BVH whose leaves are cubes of 32 voxels per side, inside which rays traverse the mask tree.
class HybridBvh final : public MaskTree {
public:
    explicit HybridBvh(const VoxelGrid& grid);

    bool update(const VoxelBox&) override { return false; }
};

} // namespace myriad
