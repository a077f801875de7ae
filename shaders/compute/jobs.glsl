// For a dispatch that covers many jobs, each with its own number of threads. The includer declares the array `jobs`,
// whose elements have a member `firstThread` in increasing order.
#ifndef MYRIAD_JOBS_GLSL
#define MYRIAD_JOBS_GLSL
#include "linear_dispatch.glsl"

// Returns the index of the job that `thread` belongs to.
uint findJob(uint thread, uint jobCount) {
    uint job = 0u;
    for (uint stride = 1u << findMSB(jobCount); stride > 0u; stride /= 2u)
        job += job + stride < jobCount && jobs[min(job + stride, jobCount - 1u)].firstThread <= thread ? stride : 0u;
    return job;
}

#endif
