#version 450
#extension GL_GOOGLE_include_directive : require
// Enqueues a primary ray for every sample of every pixel in the batch.
layout(local_size_x = 64) in;
#include "../path.glsl"
#include "queues.glsl"

void main() {
    uint slot = gl_GlobalInvocationID.x;
    storePath(slot, startPath(getBandPixel(slot % batch.pixels), getSlotSampleId(slot)), slot);
    if (slot == 0u)
        nextPathsHead = makeQueueHead(batch.pixels * batch.samples, 0u);
}
