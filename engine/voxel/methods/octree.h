#pragma once

#include <myriad/voxel/structure.h>

namespace myriad {

/// The structure of esvo, whose shader defines the node layout. Children precede their parents, and word 0 is the
/// address of the root.
class Octree final : public VoxelStructure {
public:
    explicit Octree(const VoxelGrid& grid);

private:
    struct Node {
        uint32_t mask = 0;
        uint32_t children = 0; ///< 0 if the children are voxels.
    };

    /// Writes the descendants of `cell`, of 2^shift voxels per side, and returns its node.
    Node build(ivec3 cell, int shift);
    /// Appends `siblings` and returns the address of the first.
    uint32_t append(std::span<const Node> siblings);

    WordPool& words_ = addPool("voxelNodes", 1);
};

} // namespace myriad
