// A two-level DDA: over 8 x 8 x 8 bricks, and over the voxels of each non-empty brick.
#include "../ray.glsl"
#include "../structures/brick_bits.glsl"

bool findVoxel(inout TraversalState state) {
    uvec3 brick = state.cell & ~7u;
    vec3 times = computePlaneTimes(state, brick + 8u);
    while (true) {
        uint address = voxelLeaves(getDenseCellIndex(brick ^ state.flip, 3u));
        if (address != 0u) {
            enterBox(state, brick, brick + 8u, state.time);
            if (findInBrick(state, address, brick + 8u))
                return true;
        }
        if (!stepDda(state, brick, times, 8u))
            return false;
    }
}
