// A brick of 8 x 8 x 8 voxels as the masks of its eight blocks.
#ifndef MYRIAD_VOXEL_BRICK_BITS_GLSL
#define MYRIAD_VOXEL_BRICK_BITS_GLSL
#include "../pool.glsl"
#include "dda.glsl"
#include "masks.glsl"

WORD_POOL(voxelLeaves, 100)

// Traverses the brick at `address` from `state.cell`. Returns true at a solid voxel, or false on reaching `exit`.
bool findInBrick(inout TraversalState state, uint address, uvec3 exit) {
    uvec3 cell = state.cell;
    vec3 times = computePlaneTimes(state, cell + 1u);
    while (true) {
        uvec3 voxel = cell ^ state.flip;
        // Two words per block; the second holds the upper half along z.
        uint word = (voxel.x >> 1 & 2u) | (voxel.y & 4u) | (voxel.z << 1 & 8u) | (voxel.z >> 1 & 1u);
        if ((voxelLeaves(address + word) >> (getCellBit(voxel) & 31u) & 1u) != 0u) {
            state.cell = cell;
            return true;
        }
        if (!stepDda(state, cell, times, 1u) || any(equal(cell, exit)))
            return false;
    }
}

#endif
