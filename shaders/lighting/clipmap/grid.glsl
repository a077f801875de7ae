// Maps a position to its level, its cell, and its brick's key and hash slots.
#ifndef MYRIAD_CLIPMAP_GRID_GLSL
#define MYRIAD_CLIPMAP_GRID_GLSL
#include "../../compute/integers.glsl"
#include "types.h"

layout(std140) uniform Clipmap {
    ClipmapInfo clipmap;
};

const uint kNoSlot = 0xFFFFFFFFu;

// Level k ends at 2^k times the distance where level 0 ends, so the level is a float's exponent.
uint selectClipmapLevel(float eyeDistance) {
    int exponent = (floatBitsToInt(max(eyeDistance, 0.0) * clipmap.levelsPerMetre) >> 23) - 126;
    int level = clamp(int(clipmap.denseLevel), exponent - int(clipmap.refinedLevels), exponent);
    return uint(clamp(level, 0, int(kLevels) - 1));
}

uint getFallbackGrid(uint level) {
    return kLevels + level / kLevelsPerFallbackGrid;
}

float getCellsPerMetre(uint grid) {
    return clipmap.grids[grid].w;
}

// The product is exact, as the cell size is a power of two. So a fused multiply-add gives the same result.
vec3 getCellCoordinate(uint grid, vec3 position) {
    return position * clipmap.grids[grid].w + clipmap.grids[grid].xyz;
}

bool isInWindow(vec3 coordinate) {
    return all(lessThan(abs(coordinate - float(2u * kWindowBricks)), vec3(2u * kWindowBricks - 4u)));
}

bool isInFrustum(vec3 offset, float radius) {
    vec4 point = vec4(offset, 1);
    return min(min(dot(clipmap.frustum[0], point), dot(clipmap.frustum[1], point)),
               min(dot(clipmap.frustum[2], point), dot(clipmap.frustum[3], point))) >= -radius;
}

uint packBrickKey(uint grid, uvec3 brick) {
    return ((grid << kWindowBits | brick.z) << kWindowBits | brick.y) << kWindowBits | brick.x;
}

uint unpackKeyGrid(uint key) {
    return key >> (3u * kWindowBits);
}

uvec3 unpackKeyBrick(uint key) {
    return uvec3(key, key >> kWindowBits, key >> (2u * kWindowBits)) % kWindowBricks;
}

uint getIndexInBrick(uvec3 cell) {
    return (cell.z % 4u * 4u + cell.y % 4u) * 4u + cell.x % 4u;
}

uvec3 getCellInBrick(uint index) {
    return uvec3(index, index / 4u, index / 16u) % 4u;
}

ivec3 getAtlasTexel(uint slot, uvec3 cell) {
    uvec3 brick = uvec3(slot, slot / kAtlasRowBricks, 0) % kAtlasRowBricks;
    brick.z = slot / (kAtlasRowBricks * kAtlasRowBricks);
    return ivec3(brick * 4u + cell % 4u);
}

// The probe sequence of a key, by double hashing. A slot never changes its key within a build, so every thread gets
// the same result.
struct Probe {
    uint first;
    uint mask;
    uint position;
    uint stride;
    uint remaining;
};

// Starts a sequence of `maxProbes` probes for `key`, in a table of 2^bits slots that starts at `first`.
Probe beginProbe(uint key, uint first, uint bits, uint maxProbes) {
    return Probe(first, (1u << bits) - 1u, fibonacciHash(key, bits), key * 0x85EBCA6Bu >> (32u - bits) | 1u, maxProbes);
}

// A level's brick probes only kLevelProbes slots. If all are occupied, its cells move to a fallback grid.
Probe beginProbe(uint key, bool isFallback) {
    const uint kLevelProbes = 16u;
    uint bits = isFallback ? clipmap.fallbackSlotBits : clipmap.slotBits;
    return beginProbe(key, isFallback ? 1u << clipmap.slotBits : 0u, bits, isFallback ? 1u << bits : kLevelProbes);
}

uint getProbeSlot(Probe probe) {
    return probe.first + (probe.position & probe.mask);
}

void advanceProbe(inout Probe probe) {
    probe.position += probe.stride;
    --probe.remaining;
}

#endif
