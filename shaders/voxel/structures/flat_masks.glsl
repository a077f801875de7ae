// One occupancy bit per voxel: each texel is the mask of one block.
#ifndef MYRIAD_VOXEL_FLAT_MASKS_GLSL
#define MYRIAD_VOXEL_FLAT_MASKS_GLSL
#include "masks.glsl"

uniform usampler3D blockMasks;

uvec2 loadBlockMask(uvec3 voxel) {
    return texelFetch(blockMasks, ivec3(voxel >> 2), 0).xy;
}

bool isSolid(uvec3 voxel) {
    return hasBit(loadBlockMask(voxel), getCellBit(voxel));
}

#endif
