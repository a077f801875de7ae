#version 450
#extension GL_GOOGLE_include_directive : require
// Accumulates light samples into a sum for each point.
#include "lighting/sampler/sample.glsl"
layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
    uint firstSample;
    uint samples;
};
layout(std430) readonly buffer Points {
    vec4 points[];
};
layout(std430) buffer Sums {
    vec4 sums[];
};

void main() {
    uint point = gl_GlobalInvocationID.x;
    for (uint i = 0u; i < samples; ++i) {
        uint seed = hash(hash(point) + firstSample + i);
        sums[point].rgb += sampleLights(points[point].xyz, vec3(0, 1, 0), seed).illuminance;
    }
}
