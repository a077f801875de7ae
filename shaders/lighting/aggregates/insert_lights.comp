#version 450
#extension GL_GOOGLE_include_directive : require
// Step 3 of the light tree: chooses its depth, creates the nodes from each light's root to its leaf, and counts the
// leaf's lights.
#define BUFFER_COHERENCE
#include "types.h"
layout(local_size_x = kTreeThreads) in;
#include "tree_lights.glsl"

const float kMaxLoadFactor = 0.55; // The estimate's standard error is 13%.

shared float nodeCounts[kMaxTreeDepth];

// Every thread must call it.
uint chooseDepth() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < kMaxTreeDepth) {
        float gaps = 0.0;
        for (uint i = 0u; i < kSketchRegisters; ++i)
            gaps += float(~nodeSketches[thread * kSketchRegisters + i]) / 4294967296.0;
        nodeCounts[thread] = float(kSketchRegisters * (kSketchRegisters - 1u)) / gaps;
    }
    barrier();
    uint depth = 1u;
    for (float total = nodeCounts[0]; depth < kMaxTreeDepth; ++depth) {
        total += nodeCounts[depth];
        if (total > kMaxLoadFactor * float(1u << clipmap.treeSlotBits))
            break;
    }
    return depth;
}

uint insertChild(uint parent, uint octant) {
    uint key = makeNodeKey(parent, octant);
    Probe probe = beginNodeProbe(key);
    for (; probe.remaining > 0u; advanceProbe(probe)) {
        // A stale load can only show a free slot, which the atomic resolves.
        uint storedKey = loadNodeWord(getProbeSlot(probe), kNodeKey);
        if (storedKey == 0u)
            storedKey = atomicCompSwap(referenceWords[getNodeWord(getProbeSlot(probe), kNodeKey)], 0u, key);
        if (storedKey == 0u)
            atomicOr(referenceWords[getNodeWord(parent, kNodeChildren)], 1u << octant);
        if (storedKey == 0u || storedKey == key)
            break;
    }
    return getProbeSlot(probe);
}

void main() {
    uint treeDepth = chooseDepth();
    if (gl_GlobalInvocationID.x == 0u)
        counters.treeDepth = treeDepth;
    for (uint i = gl_GlobalInvocationID.x; i < countActiveLights(); i += getThreadCount()) {
        TreeLight light;
        if (!loadTreeLight(i, light))
            continue;
        uint node = light.root;
        for (uint depth = 1u; depth <= treeDepth; ++depth)
            node = insertChild(node, getOctant(light.unit, depth));
        atomicAdd(referenceWords[getNodeWord(node, kNodeLightCount)], 1u);
        atomicMax(referenceWords[getNodeWord(node, kNodeContent)], i);
        atomicMax(referenceWords[getNodeWord(node, kNodeMaxFlux)], floatBitsToUint(dot(light.cluster.flux, vec3(1))));
    }
}
