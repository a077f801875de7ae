// A ClipmapState, followed by the brick list.
#ifndef MYRIAD_CLIPMAP_STATE_GLSL
#define MYRIAD_CLIPMAP_STATE_GLSL
#include "grid.glsl"

layout(std430) buffer State {
    ClipmapCounters counters;
    uint listLengthHistogram[kHistogramBins];
    uint nodeSketches[kSketchWords];
    uint brickRows[1u << kBrickRowBits];
    uint brickSlots[];
};

// Returns the index in `brickRows` that the row of `key` hashes to. Each brick sets bit x modulo 32 of that word, so
// one load rejects most of a row.
uint hashBrickRow(uint key) {
    return fibonacciHash(key >> kWindowBits, kBrickRowBits);
}

#endif
