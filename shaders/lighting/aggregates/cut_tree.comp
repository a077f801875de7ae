#version 450
#extension GL_GOOGLE_include_directive : require
// Step 6 of the light tree: selects the nodes that represent the dense lights at a brick, and appends them to its
// candidates. One workgroup processes one brick. The cut starts at the roots, and each iteration splits the nodes
// whose error is near the maximum, until every error is a small fraction of the brick's illuminance or the cut is
// full.
#define BUFFER_COHERENCE
layout(local_size_x = 64) in;
#include "../../compute/group_scan.glsl"
#include "../clipmap/bricks.glsl"
#include "../clipmap/candidates.glsl"
#include "../clipmap/cells.glsl"
#include "../clipmap/per_brick.glsl"
#include "../clipmap/records.glsl"
#include "density.glsl"
#include "leaf_links.glsl"
#include "tree.glsl"

const uint kThreads = gl_WorkGroupSize.x;
const uint kMaxCutSize = kMaxListLength / kMaskBits * kMaskBits;
const float kMaxRelativeError = 0.0003; // Maximum error of one node, relative to the illuminance of the whole cut.

const uint kLightEntry = 1u << 23; // Flags an entry of the cut that is the index of a light, and not of a node.

shared uint cutNodes[kMaxCutSize];
shared uint cutEstimates[kMaxCutSize]; // The top halves of two floats: the illuminance, then the error.
shared vec2 threadEstimates[kThreads];
shared uint nextCutSize;
shared uint recordStart;

Box brickBox; // The bounds of the marked cells, in metres.
float cellEdge;

// Returns a node's illuminance at the brick, and the error of using its aggregate emitter there. The illuminance is 0
// if none of its lights reaches the brick.
vec2 estimateNode(uint node) {
    LightCluster cluster = loadCluster(node);
    uint lightCount = loadNodeWord(node, kNodeLightCount);
    float distanceSquared = computeBoxDistanceSquared(brickBox.centre - cluster.centre, brickBox.halfSize);
    float minDistance = max(sqrt(distanceSquared) - cluster.radius, 0.0);
    float softSquared = distanceSquared + cluster.variance + cellEdge * cellEdge;
    float rangeSquared = cluster.range * cluster.range;
    float illuminance = dot(cluster.flux, vec3(1)) * window(minDistance * minDistance, rangeSquared) / softSquared;
    if (lightCount <= 1u)
        return vec2(illuminance, 0);

    // Merging at the centroid leaves an error of the second order in the falloff and the window, and of the first
    // order at a shadow's edge. Cones that differ add noise, and an occluder between the lights adds a leak.
    uint children = loadNodeWord(loadNodeWord(node, kNodeContent), kNodeChildren);
    float sizeSquared = cluster.variance / softSquared;
    float error = sizeSquared + 4.0 * cluster.variance / rangeSquared + 0.05 * sqrt(sizeSquared) +
                  (cluster.focus - length(cluster.direction)) * inversesqrt(float(lightCount)) +
                  ((children & kSplitByOccluder) != 0u ? 0.25 : 0.0);
    return vec2(illuminance, (children & 0xFFu) != 0u || hasLinks(lightCount) ? illuminance * error : 0.0);
}

void storeEntry(uint index, uint node) {
    uvec2 bits = floatBitsToUint(max(estimateNode(node), 0.0));
    cutNodes[index] = node;
    cutEstimates[index] = bits.x & 0xFFFF0000u | bits.y >> 16;
}

vec2 loadEstimate(uint index) {
    return uintBitsToFloat(uvec2(cutEstimates[index] & 0xFFFF0000u, cutEstimates[index] << 16));
}

// Returns the size of the cut. Every thread must call it.
uint addRoots(uint capacity) {
    uint roots = 0u;
    for (uint i = 0u; i < kTreeRoots / kThreads; ++i) {
        uint root = i * kThreads + gl_LocalInvocationIndex;
        if (loadNodeWord(root, kNodeLightCount) > 0u && estimateNode(root).x > 0.0)
            roots |= 1u << i;
    }
    uint size;
    uint index = groupExclusiveSum(uint(bitCount(roots)), size);
    for (; roots != 0u && index < capacity; roots &= roots - 1u)
        storeEntry(index++, uint(findLSB(roots)) * kThreads + gl_LocalInvocationIndex);
    return min(size, capacity);
}

// Returns the sum of the cut's illuminances, and its maximum error. Every thread must call it.
vec2 reduceEstimates(uint size) {
    barrier();
    vec2 threadTotal = vec2(0);
    for (uint index = gl_LocalInvocationIndex; index < size; index += kThreads)
        threadTotal = vec2(threadTotal.x + loadEstimate(index).x, max(threadTotal.y, loadEstimate(index).y));
    threadEstimates[gl_LocalInvocationIndex] = threadTotal;
    barrier();
    vec2 groupTotal = vec2(0);
    for (uint thread = 0u; thread < kThreads; ++thread)
        groupTotal = vec2(groupTotal.x + threadEstimates[thread].x, max(groupTotal.y, threadEstimates[thread].y));
    return groupTotal;
}

// Returns a bit for each child of `branch` that reaches the brick.
uint findReachingChildren(uint branch) {
    uint reaching = 0u;
    for (uint children = loadNodeWord(branch, kNodeChildren) & 0xFFu; children != 0u; children &= children - 1u)
        if (estimateNode(findChild(branch, uint(findLSB(children)))).x > 0.0)
            reaching |= children & -children;
    return reaching;
}

const uint kChildrenShift = 24u;

// Returns the number of entries that splitting `branch` appends. `children` is from findReachingChildren.
uint countAddedEntries(uint branch, uint children) {
    bool isLeaf = (loadNodeWord(branch, kNodeChildren) & 0xFFu) == 0u;
    return isLeaf ? loadNodeWord(branch, kNodeLightCount) - 1u : uint(max(bitCount(children) - 1, 0));
}

// Replaces the leaf at `index` of the cut by its light with the lowest index, and appends the others from `first`. They
// are sorted, since the order of the links depends on that of the threads.
void expandLeaf(uint leaf, uint index, uint first) {
    uint link = loadNodeWord(leaf, kNodeArrivals);
    uint lowest = records[getLinkIndex(link)];
    link = records[getLinkIndex(link) + 1u];
    for (uint end = first; link != 0u; link = records[getLinkIndex(link) + 1u], ++end) {
        uint light = records[getLinkIndex(link)];
        uint entry = max(light, lowest) | kLightEntry;
        lowest = min(light, lowest);
        uint position = end;
        for (; position > first && cutNodes[position - 1u] > entry; --position)
            cutNodes[position] = cutNodes[position - 1u];
        cutNodes[position] = entry;
        cutEstimates[end] = 0u;
    }
    cutNodes[index] = lowest | kLightEntry;
}

// Splits the nodes whose error is at least `threshold`. The first child replaces its parent, and the others are
// appended at offsets from a prefix sum, which keeps the order deterministic. Returns the size that the cut would have
// with unlimited `capacity`, and sets nextCutSize to its actual size. Every thread must call it.
uint splitNodes(uint size, uint capacity, float threshold) {
    uint addedCount = 0u;
    uint splitting = 0u; // A bit for each entry of this thread.
    for (uint index = gl_LocalInvocationIndex; index < size; index += kThreads)
        splitting |= uint(loadEstimate(index).y >= threshold) << index / kThreads;
    for (uint remaining = splitting; remaining != 0u; remaining &= remaining - 1u) {
        uint index = uint(findLSB(remaining)) * kThreads + gl_LocalInvocationIndex;
        uint branch = loadNodeWord(cutNodes[index], kNodeContent);
        uint children = findReachingChildren(branch);
        cutNodes[index] |= children << kChildrenShift;
        addedCount += countAddedEntries(branch, children);
    }
    nextCutSize = size;
    uint total;
    uint end = size + groupExclusiveSum(addedCount, total);
    for (; splitting != 0u; splitting &= splitting - 1u) {
        uint index = uint(findLSB(splitting)) * kThreads + gl_LocalInvocationIndex;
        uint children = cutNodes[index] >> kChildrenShift;
        cutNodes[index] %= 1u << kChildrenShift;
        cutEstimates[index] &= 0xFFFF0000u;
        uint branch = loadNodeWord(cutNodes[index], kNodeContent);
        uint next = end;
        end += countAddedEntries(branch, children);
        if (end > capacity)
            continue;
        if (children == 0u && end > next)
            expandLeaf(branch, index, next);
        for (; children != 0u; children &= children - 1u, index = next++)
            storeEntry(index, findChild(branch, uint(findLSB(children))));
        atomicMax(nextCutSize, end);
    }
    barrier();
    return size + total;
}

uint cutTree(uint capacity) {
    uint size = addRoots(capacity);
    for (bool refines = true; refines;) {
        vec2 estimates = reduceEstimates(size);
        float maxError = kMaxRelativeError * estimates.x;
        refines = estimates.y > maxError;
        if (refines) {
            refines = splitNodes(size, capacity, max(estimates.y / 3.0, maxError)) <= capacity;
            size = nextCutSize;
        }
    }
    return size;
}

uint getReference(uint entry) {
    if (entry >= kLightEntry)
        return entry - kLightEntry;
    return loadNodeWord(entry, kNodeLightCount) == 1u ? loadNodeWord(entry, kNodeContent)
                                                      : kMaxLights + getAggregateGroup(entry);
}

void main() {
    if (getGroupBrickIndex() >= counters.bricks)
        return;
    uint thread = gl_LocalInvocationIndex;
    // The next build counts from zero.
    for (uint i = getGroupBrickIndex() * kThreads + thread; i < 1u << kDensityBits; i += counters.bricks * kThreads)
        densities[i] = 0u;
    uint slot = brickSlots[getGroupBrickIndex()];
    Brick brick = bricks[slot];
    vec4 grid = clipmap.grids[unpackKeyGrid(brick.key)];
    Box box = getMarkedBox(brick);
    brickBox = Box((4.0 * vec3(unpackKeyBrick(brick.key)) - grid.xyz + box.centre) / grid.w, box.halfSize / grid.w);
    cellEdge = 1.0 / grid.w;

    // Every brick gets the same fraction of the record words that the paired lights and the links leave free.
    bool keepsPairs = (counters.overflows & kSecondPairingOverflowed) == 0u;
    uint freeWords = clipmap.recordCapacity - getPairedRecordWords() - getReservedLinkWords();
    bool mergesCells = freeWords / computeRecordWords(counters.bricks, counters.cells) < 2u;
    uint runCount = freeWords / computeRecordWords(counters.bricks, mergesCells ? counters.bricks : counters.cells);
    uint size = cutTree(min(runCount * kMaskBits, kMaxCutSize));

    uint pairedCount = keepsPairs ? getCandidateCount(slot) : 0u;
    if (thread == 0u) {
        uint words =
            computeMaskWords(pairedCount + size) * computeRecordWords(1u, mergesCells ? 1u : countCells(brick.marks));
        recordStart = getRecordIndex(atomicAdd(counters.recordWords, words));
        records[getTableIndex(kRecordStartColumn, getGroupBrickIndex())] = recordStart;
        records[getTableIndex(kCandidateCountColumn, getGroupBrickIndex())] = pairedCount + size;
        counters.mergesCells = uint(mergesCells);
    }
    barrier();
    for (uint index = thread; index < size; index += kThreads)
        records[recordStart + pairedCount + index] = getReference(cutNodes[index]);
}
