#version 450
#extension GL_GOOGLE_include_directive : require
// Step 1 of the light tree: counts the lights' density. It also clears the tree and the first pairing's results.
#define BUFFER_COHERENCE
#include "types.h"
layout(local_size_x = kTreeThreads) in;
#include "../clipmap/bricks.glsl"
#include "../clipmap/candidates.glsl"
#include "../clipmap/cells.glsl"
#include "tree_lights.glsl"

void main() {
    uint thread = gl_GlobalInvocationID.x;
    if (thread == 0u)
        counters.pairs = counters.pairedRecordWords = 0u;
    clearCandidates(thread, getThreadCount());
    for (uint i = thread; i < kSketchWords; i += getThreadCount())
        nodeSketches[i] = 0u;
    for (uint group = thread; group < getNodeCount() * kNodeGroups; group += getThreadCount())
        storeGroup(kGlobalHeaderGroups + group, uvec4(0));

    uint cellCount = 0u;
    for (uint i = thread; i < counters.bricks; i += getThreadCount())
        cellCount += countCells(bricks[brickSlots[i]].marks);
    if (cellCount > 0u)
        atomicAdd(counters.cells, cellCount);

    for (uint i = thread; i < countActiveLights(); i += getThreadCount()) {
        uint light;
        vec4 sphere = activeSphere(i, light);
        if (sphere.w > 0.0 && !isDense(sphere))
            atomicAdd(densities[getDensityIndex(sphere)], 1u);
    }
}
