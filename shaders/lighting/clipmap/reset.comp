#version 450
#extension GL_GOOGLE_include_directive : require
// Step 0: clears the state of the previous build. Only the slots that it used have cells to clear.
#include "candidates.glsl"
#include "dispatches.glsl"
#include "marking.glsl"
layout(local_size_x = 256) in;

layout(std430) writeonly buffer Occupancy {
    uvec4 occupancy[];
};

shared uint usedSlots[gl_WorkGroupSize.x];
shared uint usedCount;

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint slot = gl_GlobalInvocationID.x;
    if (slot == 0u) {
        const uvec4 kNone = uvec4(0);
        dispatches = DispatchArguments(kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone);
        counters = ClipmapCounters(0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
    }
    if (slot < kHistogramBins)
        listLengthHistogram[slot] = 0u;
    for (uint i = slot; i < 1u << kBrickRowBits; i += clipmap.slots)
        brickRows[i] = 0u;
    for (uint i = slot; i < clipmap.occupancyCascades * kOccupancyWordsPerCascade / 4u; i += clipmap.slots)
        occupancy[i] = uvec4(0);
    clearCandidates(slot, clipmap.slots);

    if (thread == 0u)
        usedCount = 0u;
    barrier();
    if (bricks[slot].key != 0u) {
        bricks[slot] = Brick(0u, 0u, uvec2(0));
        usedSlots[atomicAdd(usedCount, 1u)] = slot;
    }
    barrier();
    for (uint i = thread; i < usedCount * kBrickCells; i += gl_WorkGroupSize.x)
        cellSlabs[usedSlots[i / kBrickCells] * kBrickCells + i % kBrickCells] = 0u;
}
