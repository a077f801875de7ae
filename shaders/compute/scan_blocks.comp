#version 450
#extension GL_GOOGLE_include_directive : require
// The second half of a scan. Each workgroup adds up the blocks before its own, which at any size that fits a buffer
// costs less than a third dispatch.
#include "scan_types.h"
layout(local_size_x = kScanThreads) in;
#include "group_scan.glsl"

layout(push_constant) uniform Push {
    uint count;
};
layout(std430) readonly buffer Values {
    uint values[];
};
layout(std430) readonly buffer BlockSums {
    uint blockSums[];
};
layout(std430) writeonly buffer Sums {
    uint sums[];
};

void main() {
    uint first = gl_GlobalInvocationID.x * kScanValuesPerThread;
    uint own[kScanValuesPerThread];
    uint ownSum = 0u;
    for (uint i = 0u; i < kScanValuesPerThread; ++i) {
        own[i] = 0u;
        if (first + i < count)
            own[i] = values[first + i];
        ownSum += own[i];
    }

    uint previousBlocksSum = 0u;
    for (uint block = gl_LocalInvocationIndex; block < gl_WorkGroupID.x; block += kScanThreads)
        previousBlocksSum += blockSums[block];
    uint blockStart, blockTotal;
    groupExclusiveSum(previousBlocksSum, blockStart);
    uint sum = blockStart + groupExclusiveSum(ownSum, blockTotal);

    for (uint i = 0u; i < kScanValuesPerThread; ++i) {
        if (first + i < count)
            sums[first + i] = sum;
        sum += own[i];
    }
}
