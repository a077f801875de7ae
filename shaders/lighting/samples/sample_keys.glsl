// Chooses a cell's four surface samples, one for each direction of a tetrahedron's corners: among the visible points
// whose normals are turned most towards the direction, the one that lies farthest along it. On a floor or a wall those
// are the corners of the cell's square, and at an edge each face gets a sample, however narrow it is. The choice is
// made with atomicMax on keys that encode the points, so it does not depend on the order of the threads.
//
// From its high bits down, a key has the cosine of the normal to the direction in 3 bits, the point's extent along the
// direction in 11, and its y and z in 9 each, all relative to the cell's bounding sphere. A point that is in no depth
// buffer also submits a key with its normal instead of y and z.
#ifndef MYRIAD_SAMPLES_SAMPLE_KEYS_GLSL
#define MYRIAD_SAMPLES_SAMPLE_KEYS_GLSL
#include "../list/reference_words.glsl"
#include "surface_sample.glsl"

// In groups before the cell's list.
const uint kSamplesOffset = 5u;
const uint kPositionKeysOffset = 5u;
const uint kNormalKeysOffset = 4u;

const uint kKeyAxisBits = 9u;
const uint kKeyAxisMask = (1u << kKeyAxisBits) - 1u;
const uint kKeyPayloadBits = 2u * kKeyAxisBits;
const uint kKeyCosineShift = 29u;
const float kKeySteps = float(kKeyAxisMask);
const int kKeyAxisBias = 1 << kKeyAxisBits - 1u;

// Component i of these is a sign of direction i.
const ivec4 kSampleSignsX = ivec4(1, 1, -1, -1);
const ivec4 kSampleSignsY = ivec4(1, -1, 1, -1);
const ivec4 kSampleSignsZ = ivec4(1, -1, -1, 1);
const int kExtentBias = 1024;

// Returns the direction of sample `index`, whose components are 1 or -1.
vec3 getSampleDirection(uint index) {
    return vec3(kSampleSignsX[index], kSampleSignsY[index], kSampleSignsZ[index]);
}

void clearSampleKeys(uint firstGroup) {
    storeGroup(firstGroup - kPositionKeysOffset, uvec4(0));
    storeGroup(firstGroup - kNormalKeysOffset, uvec4(0));
}

// Returns the bounding sphere of the cell with `listWord`. Its radius is 0 if the cell needs no samples.
vec4 loadSampledBounds(uint listWord) {
    return listWord == 0u ? vec4(0) : uintBitsToFloat(loadGroup((listWord >> kCountBits) - kSummaryOffset));
}

// `normal` is a unit vector, or zero if it is unknown.
uvec4 packPositionKeys(vec4 bounds, vec3 position, vec3 normal) {
    ivec3 steps = ivec3(clamp((position - bounds.xyz) * (0.5 / bounds.w) + 0.5, 0.0, 1.0) * kKeySteps + 0.5);
    ivec3 offset = steps - kKeyAxisBias;
    ivec4 extents = offset.x * kSampleSignsX + offset.y * kSampleSignsY + offset.z * kSampleSignsZ + kExtentBias;
    vec4 cosines = mat3x4(kSampleSignsX, kSampleSignsY, kSampleSignsZ) * (normal / sqrt(3.0));
    // The offset keeps the normals of axis-aligned faces, and unknown ones, away from the boundaries between values.
    uvec4 cosineLevels = uvec4(2.0 * cosines + 2.5);
    return cosineLevels << kKeyCosineShift | uvec4(extents) << kKeyPayloadBits |
           uint(steps.y << kKeyAxisBits | steps.z);
}

vec3 unpackPositionKey(vec4 bounds, uint key, uint index) {
    ivec2 yz = ivec2(uvec2(key >> kKeyAxisBits, key) & kKeyAxisMask) - kKeyAxisBias;
    int extent = int(key % (1u << kKeyCosineShift) >> kKeyPayloadBits) - kExtentBias;
    int x = (extent - yz.x * kSampleSignsY[index] - yz.y * kSampleSignsZ[index]) * kSampleSignsX[index];
    return bounds.xyz + (vec3(ivec3(x, yz) + kKeyAxisBias) / kKeySteps - 0.5) * (2.0 * bounds.w);
}

// The low bits of each half of packDirection's word that a normal key drops.
const uint kDroppedNormalBits = 16u - kKeyAxisBits;

uvec4 packNormalKeys(uvec4 positionKeys, vec3 normal) {
    uint direction = packDirection(normal);
    uvec2 halves = uvec2(direction >> 16, direction & 0xFFFFu) >> kDroppedNormalBits;
    return positionKeys >> kKeyPayloadBits << kKeyPayloadBits | halves.x << kKeyAxisBits | halves.y;
}

vec3 unpackNormalKey(uint key) {
    uvec2 halves = (2u * (uvec2(key >> kKeyAxisBits, key) & kKeyAxisMask) + 1u) << kDroppedNormalBits - 1u;
    return unpackDirection(halves.x << 16 | halves.y);
}

// Raises the four keys in `group` to at least `keys`. Most keys are below the stored ones, and a load is cheaper than
// an atomic.
void mergeSampleKeys(uint group, uvec4 keys) {
    uvec4 storedKeys = loadGroup(group);
    for (uint i = 0u; i < 4u; ++i)
        if (keys[i] > storedKeys[i])
            atomicMax(referenceWords[group * kListAlignment + i], keys[i]);
}

#endif
