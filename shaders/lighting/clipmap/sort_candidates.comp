#version 450
#extension GL_GOOGLE_include_directive : require
// Step 4: copies a brick's candidates from its pages to its record, in a deterministic order. Pairing appends them in
// thread execution order, which would change the rounding of every sum over a list from run to run.
//
// The order is that of hash(light index). Hashes are uniform whatever the indices are, so a bucket sort takes linear
// time. One workgroup sorts one brick.
#define BUFFER_COHERENCE coherent
layout(local_size_x = 128) in;
#include "../../compute/group_scan.glsl"
#include "../../compute/hash.glsl"
#include "bricks.glsl"
#include "candidates.glsl"
#include "cells.glsl"
#include "per_brick.glsl"
#include "records.glsl"

const uint kThreads = gl_WorkGroupSize.x;
const uint kBucketBits = 9u;
const uint kBucketsPerThread = (1u << kBucketBits) / kThreads;

shared uint buckets[1u << kBucketBits]; // First their sizes, then their write positions.
shared uint recordStart;

uint getBucket(uint light) {
    return hash(light) >> (32u - kBucketBits);
}

// Insertion sort of the words of `records` in [first, end).
void sortRange(uint first, uint end) {
    for (uint next = first + 1u; next < end; ++next) {
        uint light = records[next];
        uint index = next;
        for (; index > first; --index) {
            uint previous = records[index - 1u];
            if (hash(previous) < hash(light))
                break;
            records[index] = previous;
        }
        records[index] = light;
    }
}

// If lights were merged, cut_tree.comp has allocated the record, with space for the paired lights at its start.
uint allocateRecord(uint slot, uint count) {
    uint startIndex = getTableIndex(kRecordStartColumn, getGroupBrickIndex());
    if (counters.overflows != 0u)
        return records[startIndex];
    uint words = computeMaskWords(count) * computeRecordWords(1u, countCells(bricks[slot].marks));
    uint start = getRecordIndex(atomicAdd(counters.recordWords, words));
    records[startIndex] = start;
    records[getTableIndex(kCandidateCountColumn, getGroupBrickIndex())] = count;
    return start;
}

void main() {
    if (getGroupBrickIndex() >= counters.bricks)
        return;
    uint thread = gl_LocalInvocationIndex;
    uint slot = brickSlots[getGroupBrickIndex()];
    uint count = (counters.overflows & kSecondPairingOverflowed) != 0u ? 0u : getCandidateCount(slot);
    if (thread == 0u)
        recordStart = allocateRecord(slot, count);
    uint firstBucket = thread * kBucketsPerThread;
    for (uint i = 0u; i < kBucketsPerThread; ++i)
        buckets[firstBucket + i] = 0u;
    barrier();

    for (uint i = thread; i < count; i += kThreads)
        atomicAdd(buckets[getBucket(loadCandidateAt(slot, i))], 1u);
    barrier();

    uint threadLightCount = 0u;
    for (uint i = 0u; i < kBucketsPerThread; ++i)
        threadLightCount += buckets[firstBucket + i];
    uint total;
    uint first = recordStart + groupExclusiveSum(threadLightCount, total);
    for (uint i = 0u, position = first; i < kBucketsPerThread; ++i) {
        uint size = buckets[firstBucket + i];
        buckets[firstBucket + i] = position;
        position += size;
    }
    barrier();

    for (uint i = thread; i < count; i += kThreads) {
        uint light = loadCandidateAt(slot, i);
        records[atomicAdd(buckets[getBucket(light)], 1u)] = light;
    }
    memoryBarrierBuffer();
    barrier();
    sortRange(first, first + threadLightCount);
}
