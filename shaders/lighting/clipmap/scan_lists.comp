#version 450
#extension GL_GOOGLE_include_directive : require
// Step 6, in one workgroup: chooses the limit on the lists' length, and gives each brick its offset in the reference
// buffer by an exclusive prefix sum. If any cell needs surface samples, it enables the kernels that use them.
#define BUFFER_COHERENCE
layout(local_size_x = 256) in;
#include "../../compute/group_scan.glsl"
#include "../list/reference_words.glsl"
#include "dispatches.glsl"
#include "records.glsl"

const uint kThreads = gl_WorkGroupSize.x;

shared uint budgetLimit;

// The default budget decreases as it is exceeded, since the more lights a fold holds, the better it approximates them.
uint computeSoftBudget(uint cellCount) {
    if (clipmap.budget > 0u)
        return clipmap.budget;
    float budget = float(clipmap.budgetPerCell) * float(cellCount);
    return uint(min(budget * clamp(budget / max(float(counters.uncutReferences), 1.0), 1.0 / 3.0, 1.0), 4e9));
}

// Returns the greatest length at which cutting every list leaves at most `budget` entries, given that the uncut lists
// have more. Every thread must call it.
uint findListLimit(uint budget) {
    const uint kBins = kHistogramBins / kThreads;
    uint firstBin = gl_LocalInvocationIndex * kBins;
    uvec2 threadTotal = uvec2(0); // Lists, and their entries.
    for (uint bin = firstBin; bin < firstBin + kBins; ++bin)
        threadTotal += listLengthHistogram[bin] * uvec2(1, bin);
    uint listCount, entryCount;
    budgetLimit = 0u;
    uint shorterLists = groupExclusiveSum(threadTotal.x, listCount);
    uint shorterEntries = groupExclusiveSum(threadTotal.y, entryCount);
    for (uint bin = firstBin; bin < firstBin + kBins; ++bin) {
        if (shorterEntries + (listCount - shorterLists) * bin <= budget)
            atomicMax(budgetLimit, bin);
        shorterLists += listLengthHistogram[bin];
        shorterEntries += listLengthHistogram[bin] * bin;
    }
    barrier();
    return budgetLimit;
}

struct Layout {
    uint limit;
    bool hasCellHeaders;
    bool mergesCells;
};

// Returns a brick's cell count and its groups in the reference buffer. With a limit, the groups are an upper bound.
uvec2 getBrickSize(uint brickIndex, Layout lists) {
    uint word = records[getTableIndex(kListSizeColumn, brickIndex)];
    uint cellCount = lists.mergesCells ? 1u : word >> 16;
    uint groups = min(word & 0xFFFFu, cellCount * alignedLength(lists.limit) / kListAlignment);
    return uvec2(cellCount, groups + (lists.hasCellHeaders ? cellCount * kCellHeaderGroups : 0u));
}

// Loads are issued this many at a time, so that their latencies overlap.
const uint kUnroll = 8u;

// Returns the range of consecutive bricks that this thread processes.
uvec2 getBrickRange() {
    uint perThread = (counters.bricks + kThreads - 1u) / kThreads;
    return min((gl_LocalInvocationIndex + uvec2(0, 1)) * perThread, counters.bricks);
}

// Returns the sum of getBrickSize over the bricks before this thread's, and in `total` over all.
uvec2 scanBrickSizes(Layout lists, out uvec2 total) {
    uvec2 range = getBrickRange();
    uvec2 threadTotal = uvec2(0);
    for (uint first = range.x; first < range.y; first += kUnroll)
        for (uint i = 0u; i < kUnroll; ++i)
            threadTotal += getBrickSize(first + i, lists) * uint(first + i < range.y);
    uint cellsBefore = groupExclusiveSum(threadTotal.x, total.x);
    return uvec2(cellsBefore, groupExclusiveSum(threadTotal.y, total.y));
}

// `offsets` has the offsets of this thread's first brick.
void storeBrickOffsets(uvec2 offsets, Layout lists) {
    uvec2 range = getBrickRange();
    for (uint first = range.x; first < range.y; first += kUnroll) {
        uvec2 sizes[kUnroll];
        for (uint i = 0u; i < kUnroll; ++i)
            sizes[i] = getBrickSize(first + i, lists);
        for (uint i = 0u; i < kUnroll; ++i) {
            if (first + i < range.y) {
                records[getTableIndex(kFirstGroupColumn, first + i)] = offsets.y;
                if (lists.hasCellHeaders)
                    records[getTableIndex(kFirstCellColumn, first + i)] = offsets.x;
            }
            offsets += sizes[i];
        }
    }
}

// `uncut` is the cell count and the groups of the uncut lists.
Layout chooseLayout(uvec2 uncut) {
    uint budget = computeSoftBudget(uncut.x);
    uint limit = clipmap.maxLights;
    if (counters.uncutReferences > budget)
        limit = min(findListLimit(budget), limit);
    uint capacity = clipmap.referenceCapacity / kListAlignment - kGlobalHeaderGroups;
    if (clipmap.shadowRays == 0u && counters.maxListLength <= limit && uncut.y <= capacity &&
        counters.mergesCells == 0u)
        return Layout(kMaxListLength, false, false);

    uint headerGroups = alignedLength(uncut.x) / kListAlignment + uncut.x * kCellHeaderGroups;
    if (headerGroups > capacity || counters.mergesCells != 0u)
        return Layout(0u, true, true);
    if (headerGroups + uncut.y > capacity)
        limit = min(limit, (capacity - headerGroups) / uncut.x * kListAlignment);
    return Layout(limit, true, false);
}

// Returns the number of workgroups over which trace_samples.comp distributes the runs of a cell's candidates.
uint chooseRayParts(uint cellCount) {
    uint meanRunCount = counters.recordWords / max(computeRecordWords(counters.bricks, cellCount), 1u);
    return min(max(2u * meanRunCount, counters.maxListLength / (2u * kMaskBits) + 1u), 32u);
}

void main() {
    uvec2 uncut;
    uvec2 offsets = scanBrickSizes(Layout(kMaxListLength, false, false), uncut);
    Layout lists = chooseLayout(uncut);
    uvec2 total = uncut;
    if (lists.hasCellHeaders)
        offsets = scanBrickSizes(lists, total);

    offsets.y += kGlobalHeaderGroups + (lists.hasCellHeaders ? alignedLength(total.x) / kListAlignment : 0u);
    storeBrickOffsets(offsets, lists);
    barrier(); // Every thread has read the counters.
    if (gl_LocalInvocationIndex != 0u)
        return;

    counters.cells = uncut.x;
    counters.mergesCells = uint(lists.mergesCells);
    storeGlobalHeader(GlobalHeader(counters.overflows != 0u, lists.hasCellHeaders, total.x, lists.limit));
    if (lists.hasCellHeaders) {
        uint groups = (total.x + kCellThreads - 1u) / kCellThreads;
        uint groupsPerDispatch = (groups + clipmap.cellDispatches - 1u) / clipmap.cellDispatches;
        dispatches.sampleTiles = uvec4(clipmap.sampleTiles, 1, 0);
        dispatches.cells = uvec4(groupsPerDispatch, 1, 1, 0);
        dispatches.sampleRays =
            uvec4(groupsPerDispatch * kCellSamples * kCellThreads / kRayThreads, chooseRayParts(total.x), 1, 0);
    }
}
