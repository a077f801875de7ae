// The record buffer, which is scratch memory of one build. It starts with the brick table: kBrickTableWords columns,
// each with one word per brick in the order of the brick list. Each brick's record follows, in any order:
//
//     | candidates, padded to a multiple of kMaskBits | the brick's masks | the first cell's | the second's | ...
//
// A mask has one bit per candidate. A cell has a hit mask, and with shadows a visibility mask for each surface sample.
// Only with shadows does the brick have masks, which combine those of its samples.
#ifndef MYRIAD_CLIPMAP_RECORDS_GLSL
#define MYRIAD_CLIPMAP_RECORDS_GLSL
#include "record_size.glsl"

layout(std430) restrict BUFFER_COHERENCE buffer Records {
    uint records[];
};

// Columns of the brick table.
const uint kRecordStartColumn = 0u;
const uint kCandidateCountColumn = 1u;
const uint kListSizeColumn = 2u; // The cell count in the high half, and the groups of the uncut lists in the low half.
const uint kFirstGroupColumn = 3u; // The exclusive prefix sum of the bricks' groups in the reference buffer.
const uint kFirstCellColumn = 4u;  // The exclusive prefix sum of their cell counts.

// Returns the index in `records` of a brick's word in `column`. `brickIndex` is its index in the brick list.
uint getTableIndex(uint column, uint brickIndex) {
    return column * clipmap.slots + brickIndex;
}

// Returns the index in `records` of the word at `offset` after the brick table.
uint getRecordIndex(uint offset) {
    return kBrickTableWords * clipmap.slots + offset;
}

#endif
