// Visits every voxel along the ray, in a flat occupancy grid.
#include "../ray.glsl"
#include "../structures/dda.glsl"
#include "../structures/flat_masks.glsl"

bool findVoxel(inout TraversalState state) {
    uvec3 cell = state.cell;
    vec3 times = computePlaneTimes(state, cell + 1u);
    while (!isSolid(cell ^ state.flip))
        if (!stepDda(state, cell, times, 1u))
            return false;
    state.cell = cell;
    return true;
}
