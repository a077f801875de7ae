#ifndef MYRIAD_WORKLOAD_TYPES_H
#define MYRIAD_WORKLOAD_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

struct WorkloadInfo {
    vec3 boundsMin;
    float range;
    vec3 boundsSize;
    float intensityPerRangeSquared;
    uint first; // Index of the first light in the pool.
    uint count;
    uint seed;
    float time;
    uint mixedRanges;
    uint triangles; // Number of triangles. If it is above 0, the lights are positioned on them.
    uint writesEmission;
    uint padding;
};

// A triangle, and its entry of the alias table (core/aliases.h) that samples triangles by area.
struct AliasTriangle {
    vec3 a;
    float keepProbability;
    vec3 b;
    uint alias;
    vec3 c;
    uint padding;
};

MYRIAD_SHARED_END
#endif
