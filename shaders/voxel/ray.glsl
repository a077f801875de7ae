// The ray query interface. Include one file of methods/, bind VoxelTracer::bindings(), and then:
//
//     VoxelHit hit = closestVoxel(VoxelRay(origin, kNoReach, direction, 0.0));
//     if (hit.distance >= 0.0) ...
#ifndef MYRIAD_VOXEL_RAY_GLSL
#define MYRIAD_VOXEL_RAY_GLSL
#include "hit.glsl"
#include "traversal_state.glsl"

// Each method defines this function. It advances `state` to the first solid voxel, or returns false. All methods
// traverse front to back, so the first hit is the closest.
bool findVoxel(inout TraversalState state);

// The any-hit query: returns whether `ray` hits a voxel within `ray.reach`.
bool anyVoxel(VoxelRay ray) {
    TraversalState state;
    return beginTraversal(ray, state) && findVoxel(state);
}

VoxelHit closestVoxel(VoxelRay ray) {
    TraversalState state;
    bool found = beginTraversal(ray, state) && findVoxel(state);
    vec3 times = computePlaneTimes(state, state.cell);
    float time = getMaxTime(times);
    uvec3 faces = uvec3(0, 2, 4) | maskMirroredAxes(state, uvec3(1));
    uint face = time == times.x ? faces.x : (time == times.y ? faces.y : faces.z);
    VoxelHit hit = VoxelHit(max(state.entry + time, 0.0), getCurrentVoxel(state), face, state.steps);
    if (!found)
        hit = VoxelHit(-1.0, uvec3(0), 0u, state.steps);
    return hit;
}

#endif
