#version 450
#extension GL_GOOGLE_include_directive : require
// Traces a buffer of rays, for RayCaster.
layout(local_size_x = 64) in;
#include "rays.glsl"

layout(constant_id = 0) const uint kAcceptsAnyHit = 0u;

layout(push_constant) uniform Push {
    uint count;
};
layout(std430) restrict readonly buffer Rays {
    Ray rays[];
};
layout(std430) restrict writeonly buffer Answers {
    RayAnswer answers[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= count)
        return;
    float distance;
    Hit hit = traverseBvh(rays[index], kAcceptsAnyHit != 0u ? kAnyHitQuery : kClosestHitQuery, distance);
    answers[index] = RayAnswer(distance, hit.triangle, hit.instance, packUnorm2x16(hit.weights));
}
