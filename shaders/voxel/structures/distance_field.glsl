// Ray marching through a distance field. Each block stores a lower bound, in blocks, on the distance from any of its
// points to a non-empty block.
#ifndef MYRIAD_VOXEL_DISTANCE_FIELD_GLSL
#define MYRIAD_VOXEL_DISTANCE_FIELD_GLSL
#include "../ray.glsl"
#include "flat_masks.glsl"

uniform usampler3D blockDistances; // Four bytes per texel, consecutive along x.

// Each block has `fields` bytes, of which the ray reads the one at index `field`. `speed` is the length of the ray
// direction in the field's metric.
bool marchField(inout TraversalState state, uint fields, uint field, float speed) {
    float timePerBlock = 4.0 / speed;
    while (true) {
        uvec3 voxel = getCurrentVoxel(state);
        uint byte = (voxel.x >> 2) * fields + field;
        uint blockDistance = texelFetch(blockDistances, ivec3(byte / 4u, voxel.yz >> 2), 0).x >> byte % 4u * 8u & 0xFFu;
        uint side = 4u;
        if (blockDistance == 0u) {
            uvec2 mask = loadBlockMask(voxel);
            if (hasBit(mask, getCellBit(voxel)))
                return true;
            side = mask == uvec2(0) ? 4u : getEmptyCubeSize(mask, getCellBit(voxel));
        }
        skipCube(state, side);
        advanceTo(state, state.time + float(blockDistance) * timePerBlock);
        if (state.time >= state.end)
            return false;
    }
}

#endif
