#version 450
#extension GL_GOOGLE_include_directive : require
// Step 2 of the light tree: sketches the number of distinct nodes at each depth, so that the next step can choose the
// maximum depth that fits the table. Each register keeps the maximum hash of the nodes that map to it. See Lumbroso,
// "An Optimal Cardinality Estimation Algorithm Based on Order Statistics and Its Full Analysis", 2010.
#define BUFFER_COHERENCE
#include "types.h"
layout(local_size_x = kTreeThreads) in;
#include "tree_lights.glsl"

shared uint groupLightCount;

void main() {
    groupLightCount = 0u;
    barrier();
    uint lightCount = 0u;
    for (uint i = gl_GlobalInvocationID.x; i < countActiveLights(); i += getThreadCount()) {
        TreeLight light;
        if (!loadTreeLight(i, light))
            continue;
        ++lightCount;
        uint nodeHash = light.root;
        for (uint depth = 1u; depth <= kMaxTreeDepth; ++depth) {
            nodeHash = hash(nodeHash * 9u + getOctant(light.unit, depth) + 1u);
            uint index = (depth - 1u) * kSketchRegisters + nodeHash % kSketchRegisters;
            if (nodeHash > nodeSketches[index])
                atomicMax(nodeSketches[index], nodeHash);
        }
    }
    atomicAdd(groupLightCount, lightCount);
    barrier();
    if (gl_LocalInvocationIndex == 0u)
        atomicAdd(counters.treeLights, groupLightCount);
}
