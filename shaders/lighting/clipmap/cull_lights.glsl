// Rejects lights that intersect no marked cell, with a few instructions and at most one load.
#ifndef MYRIAD_CLIPMAP_CULL_LIGHTS_GLSL
#define MYRIAD_CLIPMAP_CULL_LIGHTS_GLSL
#include "../light.glsl"
#include "occupancy.glsl"

layout(std430) restrict readonly buffer Occupancy {
    uint occupancy[];
};

// Returns `range` plus a cell diagonal, since only one point of a marked cell is known to be in the frustum and in its
// level's shell.
float computePaddedRange(float range, float eyeDistance) {
    float cell = max(clipmap.finestCell, (eyeDistance + range) * clipmap.cellPerDistance);
    return range + sqrt(3.0) * cell + eyeDistance * 1e-6;
}

bool passesCulling(vec4 sphere) {
    vec3 offset = sphere.xyz - clipmap.view.eye;
    bool inView = all(bvec2(sphere.w > 0.0, isInFrustum(offset, computePaddedRange(sphere.w, length(offset)))));
    uvec2 bit = findOccupancyBit(offset, sphere.w);
    uint word = inView ? ~0u : 0u;
    if (inView && bit.y != 0u)
        word = occupancy[bit.x] & bit.y;
    return word != 0u;
}

#endif
