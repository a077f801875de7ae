#version 450
#extension GL_GOOGLE_include_directive : require
// Step 1: finds the maximum range of each level.
#include "../light_pool.glsl"
#include "buckets.glsl"
layout(local_size_x = kSamplerThreads) in;

layout(std430) buffer Measured {
    SamplerInfo measured;
};

shared uint maxRanges[kSamplerLevels];

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < kSamplerLevels)
        maxRanges[thread] = 0u;
    barrier();
    uint light;
    float range = activeSphere(gl_GlobalInvocationID.x, light).w;
    if (range > 0.0 && floatBitsToUint(range) > maxRanges[getSamplerLevel(range)])
        atomicMax(maxRanges[getSamplerLevel(range)], floatBitsToUint(range));
    barrier();
    if (thread < kSamplerLevels && maxRanges[thread] > measured.maxRanges[thread].x) {
        atomicMax(measured.maxRanges[thread].x, maxRanges[thread]);
        atomicOr(measured.levelMask, 1u << thread);
    }
}
