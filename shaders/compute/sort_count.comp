#version 450
#extension GL_GOOGLE_include_directive : require
// Counts each digit in each block.
#include "sort_pass.glsl"

layout(std430) restrict writeonly buffer Counts {
    uint counts[];
};

shared uint histogram[kSortDigits];

void main() {
    histogram[gl_LocalInvocationIndex] = 0u;
    barrier();
    for (uint iteration = 0u; iteration < kSortKeysPerThread; ++iteration)
        if (getKeyIndex(iteration) < keyCount())
            atomicAdd(histogram[extractDigit(keys[getKeyIndex(iteration)])], 1u);
    barrier();
    counts[getCounterIndex()] = histogram[gl_LocalInvocationIndex];
}
