// The sampler's hash grid. A light's range selects a level, whose cells are as wide as that level's maximum range, so
// the lights that illuminate a point lie in the 3 x 3 x 3 cells around it. Cells are hashed to buckets, and the cells
// of a row along x get consecutive buckets.
#ifndef MYRIAD_SAMPLER_BUCKETS_GLSL
#define MYRIAD_SAMPLER_BUCKETS_GLSL
#include "../../compute/hash.glsl"
#include "types.h"

layout(std140) uniform LightSampler {
    SamplerInfo samplerInfo;
};

// There is one level per octave, from a quarter of a millimetre. The first and the last include all ranges beyond
// them.
uint getSamplerLevel(float range) {
    return clamp(floatBitsToUint(range) >> 23, 115u, 114u + kSamplerLevels) - 115u;
}

float getSamplerMaxRange(uint level) {
    return max(uintBitsToFloat(samplerInfo.maxRanges[level].x), 1e-15);
}

// The scale is an approximate reciprocal on the float's bits, since the result of a division may differ between
// shaders. It is 1% to 10% too low, so no cell is narrower than the level's maximum range.
ivec3 getSamplerCell(uint level, vec3 position) {
    float scale = uintBitsToFloat(0x7EE80000u - floatBitsToUint(getSamplerMaxRange(level)));
    return ivec3(floor(clamp(position * scale, -1e9, 1e9)));
}

uint getSamplerBucket(uint level, ivec3 cell) {
    return hash(hash(uint(cell.z) * kSamplerLevels + level) + uint(cell.y)) + uint(cell.x) & samplerInfo.buckets - 1u;
}

// The table holds the start of each bucket, the end of the last one, and then the light indices in bucket order.
ivec2 getSamplerTexel(uint entry) {
    return ivec2(entry % kSamplerTableWidth, entry / kSamplerTableWidth);
}

#endif
