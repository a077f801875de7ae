#version 450
#extension GL_GOOGLE_include_directive : require
// Tests each light of the pool against a box of its own.
#include "lighting/culling.glsl"
#include "lighting/light_pool.glsl"
layout(local_size_x = 64) in;

layout(std430) readonly buffer Boxes {
    vec4 boxes[]; // A centre, then a half size.
};
layout(std430) writeonly buffer Results {
    uint results[];
};

void main() {
    uint light = gl_GlobalInvocationID.x;
    if (light >= pool.size)
        return;
    vec3 centre = boxes[2u * light].xyz - lightSpheres[light].xyz;
    vec3 halfSize = boxes[2u * light + 1u].xyz;
    uvec4 emission = lightEmissions[light];
    results[light] = uint(sphereIntersectsBox(lightSpheres[light].w, centre, halfSize) &&
                          (!isSpot(emission) || coneIntersectsBox(unpackCone(emission), centre, halfSize)));
}
