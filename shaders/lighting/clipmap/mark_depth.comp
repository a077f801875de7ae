#version 450
#extension GL_GOOGLE_include_directive : require
// Step 1: marks the cells that contain a visible surface. A workgroup's tile of pixels covers only a few cells, so it
// gathers them in a hash table in shared memory, and marks each once. A pixel that cannot be gathered is deferred and
// marked individually.
#include "../view.glsl"
#include "marking.glsl"
layout(local_size_x = 32, local_size_y = 4) in;

uniform sampler2D depthBuffer;

const uint kThreads = gl_WorkGroupSize.x * gl_WorkGroupSize.y;

// A cell and its level take 38 bits. An entry's tag holds 32, and the entry's index in its row encodes the other 6. A
// tag of 0 is a free entry, as no such cell lies in a window.
const uint kRowBits = 6u;
const uint kRowEntries = 1u << kRowBits;
const uint kEntries = 8u * kRowEntries;

shared uvec2 entries[kEntries]; // A tag, and the cell's slabs.
shared uint deferredPixels[kThreads];
shared uint deferredCount;

uint hashTag(uint tag) {
    return fibonacciHash(tag, kRowBits);
}

// Merges `slabs` into the entry of `cell`. Returns false if no entry is available.
bool gatherCell(uint level, uvec3 cell, uint slabs) {
    uint tag = (cell.z << kCoordinateBits | cell.y) << kCoordinateBits | cell.x;
    uint extraBits = level * 2u + (cell.z >> (kCoordinateBits - 1u));
    for (uint entryIndex = (hashTag(tag) + extraBits) % kRowEntries; entryIndex < kEntries; entryIndex += kRowEntries) {
        uvec2 entry = entries[entryIndex];
        if (entry.x == 0u)
            entry.x = atomicCompSwap(entries[entryIndex].x, 0u, tag);
        if (entry.x == 0u || entry.x == tag) {
            if ((slabs & ~entry.y) != 0u)
                atomicOr(entries[entryIndex].y, slabs);
            return true;
        }
    }
    return false;
}

void markEntry(uint entryIndex) {
    uint tag = entries[entryIndex].x;
    uint extraBits = (entryIndex - hashTag(tag)) % kRowEntries;
    uvec3 cell = uvec3(tag, tag >> kCoordinateBits, tag >> 2u * kCoordinateBits | extraBits << (kCoordinateBits - 1u));
    cell %= 1u << kCoordinateBits;
    if (isInWindow(vec3(cell) + 0.5))
        markCell(extraBits / 2u, cell, entries[entryIndex].y);
}

// Returns false if no entry is available, or if `position` is so close to a border that it must mark both sides.
bool gatherPoint(uint level, vec3 position) {
    uvec3 bits = computeFixedCoordinate(level, position);
    uvec3 fraction = bits << (32u - kFractionBits);
    // The tolerance plus one step, in the same fixed point. Near either border, the sum below wraps to under 2 *
    // margin.
    uint margin = floatBitsToUint(getMarkTolerance(level) + (1.0 + 1.0 / 4096.0)) << 9;
    uvec3 pastBorder = fraction + margin;
    return min(pastBorder.x, min(pastBorder.y, pastBorder.z)) >= 2u * margin &&
           gatherCell(level, bits >> kFractionBits, packSlabWord(fraction >> (32u - kSlabBits)));
}

Patch getPixelPatch(ivec2 pixel, float depth) {
    return patchAt(offsetAt(clipmap.view, vec2(pixel) + 0.5, depth));
}

// Gathers the column of pixels from `top`. Deferred pixels go to a shared list, which distributes them over the
// threads. Returns a bit for each row whose pixel overflowed that list.
uint gatherColumn(ivec2 top) {
    uint overflowRows = 0u;
    ivec2 last = textureSize(depthBuffer, 0) - 1;
    float depths[kMarkerRows];
    for (uint row = 0u; row < kMarkerRows; ++row)
        depths[row] = texelFetch(depthBuffer, min(top + ivec2(0, row), last), 0).x;
    for (ivec2 pixel = top; pixel.y <= min(top.y + int(kMarkerRows) - 1, last.y) && pixel.x <= last.x; ++pixel.y) {
        // Shifting the array keeps it in registers, which dynamic indexing would prevent.
        float depth = depths[0];
        for (uint row = 1u; row < kMarkerRows; ++row)
            depths[row - 1u] = depths[row];
        if (depth <= 0.0)
            continue;
        Patch point = getPixelPatch(pixel, depth);
        bool gathered = gatherPoint(point.levels.x, point.low);
        if (gathered && point.levels.y != point.levels.x)
            gathered = point.levels.y == point.levels.x + 1u && gatherPoint(point.levels.y, point.low);
        if (gathered)
            continue;
        uint listIndex = atomicAdd(deferredCount, 1u);
        if (listIndex < kThreads)
            deferredPixels[listIndex] = uint(pixel.y << 16 | pixel.x);
        else
            overflowRows |= 1u << (pixel.y - top.y);
    }
    return overflowRows;
}

Patch getPixelPatch(ivec2 pixel) {
    return getPixelPatch(pixel, texelFetch(depthBuffer, pixel, 0).x);
}

// The list overflows where a wall lies on a cell border. Each deferred pixel is still marked individually, so that the
// marks do not depend on which pixels are in the list.
void markDeferredPixels(ivec2 top, uint rows) {
    uint index = kThreads - 1u - gl_LocalInvocationIndex; // The first threads have the most entries.
    for (bool isListed = index < deferredCount; isListed || rows != 0u; isListed = false) {
        markPatch(getPixelPatch(isListed ? ivec2(deferredPixels[index] & 0xFFFFu, deferredPixels[index] >> 16)
                                         : top + ivec2(0, findLSB(rows))));
        rows &= isListed ? rows : rows - 1u;
    }
}

void main() {
    for (uint row = 0u; row < kEntries; row += kThreads)
        entries[row + gl_LocalInvocationIndex] = uvec2(0);
    deferredCount = 0u;
    barrier();
    ivec2 top = ivec2(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y * kMarkerRows);
    uint rows = gatherColumn(top);
    barrier();

    for (uint entryIndex = gl_LocalInvocationIndex; entryIndex < kEntries; entryIndex += kThreads)
        if (entries[entryIndex].x != 0u)
            markEntry(entryIndex);
    markDeferredPixels(top, rows);
}
