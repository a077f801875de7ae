#version 450
#extension GL_GOOGLE_include_directive : require
// Writes each path's sort key, the index of the hit material. Misses sort last and, as the sort is stable, unused queue
// entries follow them.
layout(local_size_x = 64) in;
#include "../surface_point.glsl"
#include "queues.glsl"

layout(constant_id = 0) const uint kMissKey = 1u;

layout(std430) restrict writeonly buffer Keys {
    uint keys[];
};
layout(std430) restrict writeonly buffer Order {
    uint order[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint triangle = index < pathsHead.count ? loadHit(index).triangle : kNone;
    // Materials that were added after the pipeline was made share the last key.
    keys[index] = triangle == kNone ? kMissKey : min(loadEntry(sceneData, triangle).w, kMissKey - 1u);
    order[index] = index;
}
