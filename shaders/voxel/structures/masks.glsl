// A mask has one bit for each of 4 x 4 x 4 cells; x varies fastest.
#ifndef MYRIAD_VOXEL_MASKS_GLSL
#define MYRIAD_VOXEL_MASKS_GLSL

uint getCellBit(uvec3 cell) {
    return (cell.x & 3u) | (cell.y & 3u) << 2 | (cell.z & 3u) << 4;
}

uint selectMaskWord(uvec2 mask, uint bit) {
    return bit < 32u ? mask.x : mask.y;
}

bool hasBit(uvec2 mask, uint bit) {
    return (selectMaskWord(mask, bit) >> (bit & 31u) & 1u) != 0u;
}

uint countBitsBelow(uvec2 mask, uint bit) {
    uint below = selectMaskWord(mask, bit) & (1u << (bit & 31u)) - 1u;
    return uint(bitCount(below) + bitCount(bit < 32u ? 0u : mask.x));
}

// Returns the size, 1 or 2 cells, of the largest aligned empty cube around the empty cell `bit`.
uint getEmptyCubeSize(uvec2 mask, uint bit) {
    const uint kTwoCubed = 0x00330033u;
    return (selectMaskWord(mask, bit) >> (bit & 10u) & kTwoCubed) == 0u ? 2u : 1u;
}

#endif
