// One step of the DDA of Amanatides and Woo (1987), over cells of size `side`. `times` holds the ray parameter at the
// cell's exit plane on each axis. The paper increments it; recomputing costs one more instruction and does not drift.
#ifndef MYRIAD_VOXEL_DDA_GLSL
#define MYRIAD_VOXEL_DDA_GLSL
#include "../traversal_state.glsl"

bool stepDda(inout TraversalState state, inout uvec3 cell, inout vec3 times, uint side) {
    if (times.x < times.y && times.x < times.z) {
        state.time = times.x;
        cell.x += side;
        times.x = computePlaneTimes(state, cell + side).x;
    } else if (times.y < times.z) {
        state.time = times.y;
        cell.y += side;
        times.y = computePlaneTimes(state, cell + side).y;
    } else {
        state.time = times.z;
        cell.z += side;
        times.z = computePlaneTimes(state, cell + side).z;
    }
    ++state.steps;
    return state.time < state.end;
}

#endif
