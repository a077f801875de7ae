// The occupancy grid: a bit for every voxel from which a light could illuminate a marked cell. It consists of nested
// cascades around the eye, each twice as wide as the previous one. Each light tests one bit in the finest cascade that
// contains it and is dilated by at least its range.
#ifndef MYRIAD_CLIPMAP_REACH_GLSL
#define MYRIAD_CLIPMAP_REACH_GLSL
#include "grid.glsl"

const float kHalfOccupancySide = float(kOccupancySide / 2u);

// Returns 2^-cascade.
float getCascadeScale(uint cascade) {
    return uintBitsToFloat((127u - cascade) << 23);
}

// Returns the radius by which marks are dilated in `cascade`, in its own voxels.
float getCascadeDilation(uint cascade) {
    return max(clipmap.typicalRangeVoxels * getCascadeScale(cascade), 0.5);
}

// Returns the exponent of the first power of two above `x`, or 0 if `x` is less than 1.
uint computeOctave(float x) {
    return uint(max((floatBitsToInt(x) >> 23) - 126, 0));
}

// Returns the index of the word that holds `voxel`. Its bit in that word is x modulo 32.
uint getOccupancyWord(uint cascade, uvec3 voxel) {
    return cascade * kOccupancyWordsPerCascade +
           ((voxel.z * kOccupancySide + voxel.y) * kOccupancySide + voxel.x) / 32u;
}

// Returns the word index and the bit mask to test for a light with `range` at `offset` from the eye. If no cascade
// covers the light, the mask is 0 and the word must not be read.
uvec2 findOccupancyBit(vec3 offset, float range) {
    vec4 voxels = vec4(offset, range) * clipmap.occupancyVoxelsPerMetre;
    float rangeExtent = voxels.w > clipmap.typicalRangeVoxels ? 2.0 * voxels.w : 0.0;
    uint cascade = computeOctave(max(getMaxComponent(abs(voxels.xyz)) * (1.0001 / kHalfOccupancySide), rangeExtent));
    uvec3 voxel = uvec3(voxels.xyz * getCascadeScale(cascade) + kHalfOccupancySide);
    bool isCovered =
        all(bvec2(cascade < clipmap.occupancyCascades, rangeExtent < float(1u << clipmap.lastFullCascade)));
    return uvec2(getOccupancyWord(cascade, voxel), uint(isCovered) << voxel.x % 32u);
}

#endif
