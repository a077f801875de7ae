// Classifies lights as dense or sparse. A light is dense if many lights of about its range are within about its range.
// The counts are in a hash table without keys: a collision only makes a light dense, which costs time but loses no
// light.
#ifndef MYRIAD_AGGREGATES_DENSITY_GLSL
#define MYRIAD_AGGREGATES_DENSITY_GLSL
#include "../../compute/hash.glsl"
#include "types.h"

layout(std430) restrict buffer Densities {
    uint densities[];
};

const uint kDenseLightCount = 96u;

// There are two range classes per octave, from a millimetre. They are read from the bits of the float, which are
// identical in every shader. The first and the last class include all ranges beyond them.
const uint kFirstClassBits = 2u * (127u - 10u);

uint getRangeClass(float range) {
    return clamp(floatBitsToUint(range) >> 22, kFirstClassBits, kFirstClassBits + kRangeClasses - 1u) - kFirstClassBits;
}

// Returns the upper end of the ranges in a class.
float getClassRange(uint rangeClass) {
    return uintBitsToFloat((kFirstClassBits + rangeClass + 1u) << 22);
}

uint hashVoxel(uvec3 voxel, uint seed) {
    return hash(hash(hash(voxel.x + seed * 0x9E3779B9u) + voxel.y) + voxel.z);
}

uint getDensityIndex(vec4 sphere) {
    uint rangeClass = getRangeClass(sphere.w);
    // An approximate reciprocal on the bits, since the result of a division may differ between shaders.
    float scale = uintBitsToFloat(0x7F000000u - floatBitsToUint(getClassRange(rangeClass)));
    return hashVoxel(uvec3(ivec3(floor(clamp(sphere.xyz * scale, -1e9, 1e9)))), rangeClass) >> (32u - kDensityBits);
}

bool isDense(vec4 sphere) {
    return densities[getDensityIndex(sphere)] >= kDenseLightCount;
}

#endif
