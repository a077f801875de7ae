#version 450
#extension GL_GOOGLE_include_directive : require
// Step 5: tests a brick's candidates against the visible bounds of each of its cells, stores the hit masks, and counts
// the lists' lengths. One workgroup processes one brick. A task is one cell and one run of kMaskBits candidates, so
// all tasks have about the same cost.
#define BUFFER_COHERENCE
layout(local_size_x = 128) in;
#include "../list/references.glsl"
#include "bricks.glsl"
#include "cells.glsl"
#include "per_brick.glsl"
#include "records.glsl"

layout(std430) readonly buffer CellSlabs {
    uint cellSlabs[];
};

const uint kThreads = gl_WorkGroupSize.x;

// Candidates are loaded one per thread at a time, in cells from the brick's corner. A GPU runs as many workgroups at
// once as its shared memory holds, so these arrays are kept small.
shared vec4 scaledSpheres[kThreads]; // The centre divided by the range, and the reciprocal of the range.
shared vec4 cones[kThreads];         // The axis and the outer versine.
shared uint spotMasks[kThreads / kMaskBits];

// These are indexed by a cell's rank among the marked ones.
shared uint cells[kBrickCells]; // Its slabs, and above them its index in the brick.
shared uint hitCounts[kBrickCells];

shared uint brickGroups;
shared uint brickReferences;
shared uint maxListLength;

// Every thread must call it.
void loadCandidate(uint reference, uint brickKey) {
    uint thread = gl_LocalInvocationIndex;
    vec4 sphere = transformSphereToBrick(loadSphere(reference, true), brickKey);
    uvec4 emission = loadEmission(reference, true);
    Cone cone = unpackCone(emission);
    barrier();
    scaledSpheres[thread] = vec4(sphere.xyz, 1) / sphere.w;
    cones[thread] = vec4(cone.axis, cone.outerVersine);
    if (isSpot(emission))
        atomicOr(spotMasks[thread / kMaskBits], 1u << thread % kMaskBits);
    else
        atomicAnd(spotMasks[thread / kMaskBits], ~(1u << thread % kMaskBits));
    barrier();
}

// Returns a bit for each of the `count` loaded spheres from `first` that intersects `box`. In units of the range,
// every gap of 1 or more rejects the light. So the clamp is exact, and GPUs apply it at no cost.
uint testSpheres(Box box, uint first, uint count) {
    const uint kUnroll = 8u;
    uint hits = 0u;
    for (uint end = first + (count + kUnroll - 1u) / kUnroll * kUnroll; end > first; end -= kUnroll) {
        for (uint i = 1u; i <= kUnroll; ++i) {
            vec4 sphere = scaledSpheres[end - i];
            vec3 gap = clamp(abs(box.centre * sphere.w - sphere.xyz) - box.halfSize * sphere.w, 0.0, 1.0);
            hits = hits << 1 | floatBitsToUint(gap.x * gap.x + (gap.y * gap.y + (gap.z * gap.z - 1.0))) >> 31;
        }
    }
    return hits & ~0u >> (32u - count);
}

uint testLights(Box box, uint first, uint count) {
    uint hits = testSpheres(box, first, count);
    for (uint spots = hits & spotMasks[first / kMaskBits]; spots != 0u;) {
        uint i = uint(findMSB(spots));
        spots ^= 1u << i;
        vec4 sphere = scaledSpheres[first + i];
        vec4 cone = cones[first + i];
        if (!coneIntersectsBox(Cone(cone.xyz, 0.0, cone.w), box.centre - sphere.xyz / sphere.w, box.halfSize))
            hits ^= 1u << i;
    }
    return hits;
}

void testCandidates(Brick brick, uint cellCount) {
    uint thread = gl_LocalInvocationIndex;
    uint start = records[getTableIndex(kRecordStartColumn, getGroupBrickIndex())];
    uint count = counters.mergesCells != 0u ? 0u : records[getTableIndex(kCandidateCountColumn, getGroupBrickIndex())];
    for (uint first = 0u; first < count; first += kThreads) {
        loadCandidate(records[start + min(first + thread, count - 1u)], brick.key);
        uint loadedCount = min(count - first, kThreads);
        for (uint task = thread; task < computeMaskWords(loadedCount) * cellCount; task += kThreads) {
            uint run = divideSmallIntegers(task, cellCount);
            uint rank = task - run * cellCount;
            Box box = getVisibleBox(unpackKeyGrid(brick.key), cells[rank] >> 3u * kSlabs, cells[rank]);
            uint hits = testLights(box, run * kMaskBits, min(loadedCount - run * kMaskBits, kMaskBits));
            records[start + computeMaskWords(count) * computeRecordWords(1u, rank) + first / kMaskBits + run] = hits;
            atomicAdd(hitCounts[rank], uint(bitCount(hits)));
        }
    }
}

void main() {
    if (getGroupBrickIndex() >= counters.bricks)
        return;
    uint thread = gl_LocalInvocationIndex;
    uint slot = brickSlots[getGroupBrickIndex()];
    Brick brick = bricks[slot];
    uint cellCount = countCells(brick.marks);
    if (thread < kBrickCells) {
        hitCounts[thread] = 0u;
        if (hasAnyCell(brick.marks & getCellMask(thread)))
            cells[getCellRank(brick.marks, thread)] = thread << 3u * kSlabs | cellSlabs[slot * kBrickCells + thread];
    }
    brickGroups = brickReferences = maxListLength = 0u;
    testCandidates(brick, cellCount);
    barrier();

    if (thread < cellCount && hitCounts[thread] > 0u) {
        uint listLength = min(hitCounts[thread], kMaxListLength);
        atomicAdd(brickGroups, alignedLength(listLength) / kListAlignment);
        atomicAdd(brickReferences, listLength);
        atomicMax(maxListLength, hitCounts[thread]);
        atomicAdd(listLengthHistogram[listLength], 1u);
    }
    barrier();
    if (thread == 0u) {
        records[getTableIndex(kListSizeColumn, getGroupBrickIndex())] = cellCount << 16 | brickGroups;
        atomicAdd(counters.uncutReferences, brickReferences);
        if (maxListLength > counters.maxListLength)
            atomicMax(counters.maxListLength, maxListLength);
    }
}
