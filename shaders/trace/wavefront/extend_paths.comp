#version 450
#extension GL_GOOGLE_include_directive : require
// Finds the closest hit of each queued path, and resets the two queues that shade_paths.comp fills.
layout(local_size_x = 64) in;
#include "../rays.glsl"
#include "queues.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index == 0u)
        nextPathsHead = shadowsHead = makeQueueHead(0u, pathsHead.bounce + 1u);
    if (index >= pathsHead.count)
        return;
    uint slot;
    Path path = loadPath(index, slot);
    float distance;
    storeHit(index, closestHit(makePathRay(path, getSlotSampleId(slot), pathsHead.bounce), distance));
}
