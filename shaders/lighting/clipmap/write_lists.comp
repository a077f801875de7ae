#version 450
#extension GL_GOOGLE_include_directive : require
// Step 7: allocates a brick's lists by an exclusive prefix sum over its cells, and writes them from the hit masks. A
// cell that needs surface samples gets only its header here, and its list from select_lights.comp. One workgroup
// processes one brick, and one thread one marked cell.
#define BUFFER_COHERENCE
#include "types.h"
layout(local_size_x = kBrickCells) in;
#include "../../compute/group_scan.glsl"
#include "../samples/cell_job.glsl"
#include "atlas_store.glsl"
#include "bricks.glsl"
#include "cells.glsl"
#include "per_brick.glsl"

layout(std430) readonly buffer CellSlabs {
    uint cellSlabs[];
};

// Sets the hit mask of a brick that is treated as one cell to all of its candidates.
void fillMasks(CellJob job, uint candidateCount) {
    for (uint run = 0u; run < job.runCount; ++run)
        records[getMaskIndex(job, kHitMask, run)] = ~0u >> (32u - min(candidateCount - run * kMaskBits, kMaskBits));
}

// Writes whole groups, whose unused entries repeat the brick's first candidate.
void writeList(CellJob job) {
    HitIterator hits = kBeforeHits;
    for (uint group = 0u; group * kListAlignment < job.capacity; ++group) {
        // The four loads are issued together, so that their latencies overlap.
        uvec4 indices;
        for (uint i = 0u; i < kListAlignment; ++i)
            indices[i] = job.candidates + (findNextHit(job, hits) ? hits.run * kMaskBits + hits.bit : 0u);
        storeGroup(job.firstGroup + group,
                   uvec4(records[indices.x], records[indices.y], records[indices.z], records[indices.w]));
    }
}

// Returns the bounding sphere, in metres, of `box`, which is in cells from the corner of the brick with `key`.
vec4 computeBoundingSphere(uint key, Box box) {
    vec4 grid = clipmap.grids[unpackKeyGrid(key)];
    return vec4(4.0 * vec3(unpackKeyBrick(key)) - grid.xyz + box.centre, length(box.halfSize)) / grid.w;
}

uint findThinAxis(Box box) {
    uvec3 axes = uvec3(0, 1, 2) | kNoThinAxis * uvec3(greaterThan(box.halfSize, vec3(0.75 / float(kSlabs))));
    return min(axes.x, min(axes.y, axes.z));
}

shared uint listWords[kBrickCells]; // Indexed by a cell's rank among the marked ones.

void main() {
    if (getGroupBrickIndex() >= counters.bricks)
        return;
    uint rank = gl_LocalInvocationIndex;
    uint slot = brickSlots[getGroupBrickIndex()];
    Brick brick = bricks[slot];
    GlobalHeader header = loadGlobalHeader();
    bool merges = counters.mergesCells != 0u;
    bool hasList = rank < (merges ? 1u : countCells(brick.marks));

    uint candidateCount = records[getTableIndex(kCandidateCountColumn, getGroupBrickIndex())];
    CellJob job;
    job.candidates = records[getTableIndex(kRecordStartColumn, getGroupBrickIndex())];
    job.runCount = hasList ? computeMaskWords(candidateCount) : 0u;
    job.masks = job.candidates + job.runCount * computeRecordWords(1u, rank);
    if (rank == 0u && clipmap.shadowRays > 0u)
        for (uint word = 0u; word < kBrickMasks * job.runCount; ++word)
            records[getBrickMaskIndex(job, 0u, word)] = 0u;
    if (merges)
        fillMasks(job, candidateCount);
    uint hitCount = countHits(job);
    job.capacity = min(hitCount, header.listLimit);

    uint headerGroups = header.hasCellHeaders && hasList ? kCellHeaderGroups : 0u;
    uint groups = headerGroups + alignedLength(job.capacity) / kListAlignment;
    uint brickGroups;
    uint start =
        records[getTableIndex(kFirstGroupColumn, getGroupBrickIndex())] + groupExclusiveSum(groups, brickGroups);
    job.firstGroup = start + headerGroups;
    bool fits = groups > 0u && start + groups <= clipmap.referenceCapacity / kListAlignment;
    bool needsSamples = fits && hitCount > (clipmap.shadowRays > 0u ? 0u : header.listLimit);

    listWords[rank] = fits ? packListWord(job.firstGroup, needsSamples ? 0u : job.capacity) : 0u;
    barrier();
    uint atlasCell = gl_LocalInvocationIndex;
    uint listWord = listWords[merges ? 0u : getCellRank(brick.marks, atlasCell)];
    storeListWord(slot * kBrickCells + atlasCell, hasAnyCell(brick.marks & getCellMask(atlasCell)) ? listWord : 0u);

    if (headerGroups > 0u)
        storeJobGroup(records[getTableIndex(kFirstCellColumn, getGroupBrickIndex())] + rank,
                      needsSamples ? job.firstGroup : 0u);
    if (needsSamples) {
        uint cell = findCellByRank(brick.marks, rank);
        job.atlasIndex = slot * kBrickCells + cell;
        Box box =
            merges ? getMarkedBox(brick) : getVisibleBox(unpackKeyGrid(brick.key), cell, cellSlabs[job.atlasIndex]);
        job.bounds = computeBoundingSphere(brick.key, box);
        job.thinAxis = findThinAxis(box);
        storeJob(job);
    } else if (fits) {
        if (headerGroups > 0u)
            storeGroup(job.firstGroup - kSummaryOffset, uvec4(0));
        writeList(job);
    }
}
