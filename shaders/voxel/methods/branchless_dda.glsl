// The plain DDA, with a mask of the axes to step instead of branches.
#include "../ray.glsl"
#include "../structures/flat_masks.glsl"

bool findVoxel(inout TraversalState state) {
    while (!isSolid(getCurrentVoxel(state))) {
        vec3 times = computePlaneTimes(state, state.cell + 1u);
        float time = getMinTime(times);
        state.cell += uvec3(equal(times, vec3(time)));
        ++state.steps;
        if (time >= state.end)
            return false;
    }
    return true;
}
