#pragma once

#include <myriad/voxel/structure.h>

namespace myriad {

/// Sparse 64-trees (4 x 4 x 4 children per node) under a flat grid of roots. A node is three words: the child mask and
/// the address of the children, which are packed in mask order. A block's children are its voxels.
class MaskTree : public VoxelStructure {
public:
    struct Desc {
        int rootShift = VoxelGrid::kSectorShift; ///< Must be even. A root is 2^rootShift voxels per side.
        bool holdsIndices = false;               ///< If true, a block points to its voxels' 8-bit palette indices.
        std::string name = "voxelNodes";
    };

    MaskTree(const VoxelGrid& grid, const Desc& desc);

    bool update(const VoxelBox& edited) override;

private:
    struct Node {
        uint64_t mask = 0;
        uint32_t children = 0;
    };

    Node load(size_t address) const { return {words_.maskAt(address), words_[address + 2]}; }
    void store(size_t address, const Node& node);
    /// Returns the updated node for `cell`, of 2^shift voxels per side. `old` is its node before the edit.
    Node updateNode(const Node& old, ivec3 cell, int shift, const VoxelBox& edited);
    Node updateBlock(const Node& old, ivec3 block);
    /// Returns the address of an array of `words` words. It reuses `address` if the size is unchanged.
    uint32_t reallocate(uint32_t address, size_t oldWords, size_t words);

    Desc desc_;
    VoxelBox roots_;
    WordPool& words_;
};

} // namespace myriad
