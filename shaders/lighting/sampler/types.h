#ifndef MYRIAD_SAMPLER_TYPES_H
#define MYRIAD_SAMPLER_TYPES_H
#include "../../shared.h"
MYRIAD_SHARED_BEGIN

const uint kSamplerLevels = 32u;
const uint kSamplerTableWidth = 2048u;
const uint kSamplerThreads = 256u;

struct SamplerInfo {
    uint buckets;     // A power of two.
    uint levelMask;   // A bit for each level that has a light.
    uint activeLimit; // Upper bound of the length of the pool's active list.
    uint padding;
    MYRIAD_ARRAY(uvec4, maxRanges, kSamplerLevels); // x has the float bits of each level's maximum range.
};

MYRIAD_SHARED_END
#endif
