// A prefix sum over one workgroup. Include it after declaring a one-dimensional group of a multiple of 16 threads.
// The first threads each scan a run of 16 values, and then every thread adds the totals of the runs before its own.
#ifndef MYRIAD_GROUP_SCAN_GLSL
#define MYRIAD_GROUP_SCAN_GLSL

const uint kScanRun = 16u;
const uint kScanRuns = gl_WorkGroupSize.x / kScanRun;

shared uint scanValues[gl_WorkGroupSize.x + kScanRuns]; // A word between runs keeps them on different banks.
shared uint scanRunTotals[kScanRuns];

// Returns the sum of `value` over the threads with a lower index, and the sum over all threads in `total`. Every thread
// must call it. Two calls need no barrier between them.
uint groupExclusiveSum(uint value, out uint total) {
    uint thread = gl_LocalInvocationIndex;
    uint ownRun = thread / kScanRun;
    scanValues[thread + ownRun] = value;
    barrier();

    if (thread < kScanRuns) {
        uint sum = 0u;
        for (uint i = 0u; i < kScanRun; ++i) {
            uint next = scanValues[thread * (kScanRun + 1u) + i];
            scanValues[thread * (kScanRun + 1u) + i] = sum;
            sum += next;
        }
        scanRunTotals[thread] = sum;
    }
    barrier();

    uint before = scanValues[thread + ownRun];
    total = 0u;
    for (uint run = 0u; run < kScanRuns; ++run) {
        before += run < ownRun ? scanRunTotals[run] : 0u;
        total += scanRunTotals[run];
    }
    return before;
}

#endif
