#version 450
#extension GL_GOOGLE_include_directive : require
// Step 3, after the sort: fills the table.
#include "buckets.glsl"
layout(local_size_x = kSamplerThreads) in;

layout(std430) restrict readonly buffer Keys {
    uint keys[];
};
layout(std430) restrict readonly buffer Values {
    uint values[];
};
layout(r32ui) writeonly uniform uimage2D outputTable;

uint findBucketStart(uint bucket) {
    uint low = 0u;
    for (uint high = samplerInfo.activeLimit; low < high;) {
        uint middle = (low + high) / 2u;
        if (keys[middle] < bucket)
            low = middle + 1u;
        else
            high = middle;
    }
    return low;
}

void main() {
    uint entry = gl_GlobalInvocationID.x;
    if (entry <= samplerInfo.buckets)
        imageStore(outputTable, getSamplerTexel(entry), uvec4(findBucketStart(entry)));
    else if (entry <= samplerInfo.buckets + samplerInfo.activeLimit)
        imageStore(outputTable, getSamplerTexel(entry), uvec4(values[entry - samplerInfo.buckets - 1u]));
}
