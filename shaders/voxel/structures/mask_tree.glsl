// A MaskTree node is three words: the child mask and the address of the children, which are packed in mask order.
#ifndef MYRIAD_VOXEL_MASK_TREE_GLSL
#define MYRIAD_VOXEL_MASK_TREE_GLSL
#include "../pool.glsl"
#include "../traversal_state.glsl"
#include "masks.glsl"

WORD_POOL(voxelNodes, 100)

struct MaskNode {
    uvec2 mask;
    uint children;
};

MaskNode loadMaskNode(uint address) {
    return MaskNode(uvec2(voxelNodes(address), voxelNodes(address + 1u)), voxelNodes(address + 2u));
}

uint getChildAddress(MaskNode node, uint bit) {
    return node.children + kMaskNodeWords * countBitsBelow(node.mask, bit);
}

// Returns the size of an aligned empty cube around `voxel`, or 0 if it is solid. The tree must have one root per 64 x
// 64 x 64 sector.
uint findEmptyCubeInSector(uvec3 voxel) {
    MaskNode node = loadMaskNode(kMaskNodeWords * getDenseCellIndex(voxel, 6u));
    if (node.mask == uvec2(0))
        return 64u;
    for (uint shift = 4u;; shift -= 2u) {
        uint bit = getCellBit(voxel >> shift);
        if (!hasBit(node.mask, bit))
            return getEmptyCubeSize(node.mask, bit) << shift;
        if (shift == 0u)
            return 0u;
        node = loadMaskNode(getChildAddress(node, bit));
    }
}

#endif
