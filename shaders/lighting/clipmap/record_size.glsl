// The size of a brick's record. records.glsl describes its layout.
#ifndef MYRIAD_CLIPMAP_RECORD_SIZE_GLSL
#define MYRIAD_CLIPMAP_RECORD_SIZE_GLSL
#include "grid.glsl"

const uint kCellSamples = 4u; // Surface samples per cell.
const uint kBrickMasks = 2u;  // Visibility masks per brick.
const uint kRayThreads = 64u; // Workgroup size of the kernels that trace shadow rays.

uint computeMaskWords(uint candidateCount) {
    return (candidateCount + kMaskBits - 1u) / kMaskBits;
}

// Returns the words that each run of kMaskBits candidates takes in the records of `brickCount` bricks with `cellCount`
// cells in all.
uint computeRecordWords(uint brickCount, uint cellCount) {
    uint shadowWords = brickCount * kBrickMasks + cellCount * kCellSamples;
    return brickCount * kMaskBits + cellCount + (clipmap.shadowRays > 0u ? shadowWords : 0u);
}

#endif
