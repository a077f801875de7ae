#version 450
#extension GL_GOOGLE_include_directive : require
// The first half of a scan: the sum of each block.
#include "scan_types.h"
layout(local_size_x = kScanThreads) in;
#include "group_scan.glsl"

layout(push_constant) uniform Push {
    uint count;
};
layout(std430) readonly buffer Values {
    uint values[];
};
layout(std430) writeonly buffer BlockSums {
    uint blockSums[];
};

void main() {
    uint sum = 0u;
    for (uint i = 0u; i < kScanValuesPerThread; ++i) {
        uint index = gl_WorkGroupID.x * kScanBlock + i * kScanThreads + gl_LocalInvocationIndex;
        if (index < count)
            sum += values[index];
    }
    uint total;
    groupExclusiveSum(sum, total);
    if (gl_LocalInvocationIndex == 0u)
        blockSums[gl_WorkGroupID.x] = total;
}
