#version 450
#extension GL_GOOGLE_include_directive : require
// For the statistics: sums the lengths of the finished lists. One workgroup processes one brick.
#include "per_brick.glsl"
layout(local_size_x = kBrickCells) in;

uniform usampler3D clusterAtlas;
layout(std430) readonly buffer CellSlabs {
    uint cellSlabs[];
};
layout(std430) buffer Totals {
    ListTotals totals;
};

void main() {
    if (getGroupBrickIndex() >= counters.bricks)
        return;
    uint slot = brickSlots[getGroupBrickIndex()];
    uint cell = gl_LocalInvocationIndex;
    if (cellSlabs[slot * kBrickCells + cell] == 0u)
        return;
    uint count = texelFetch(clusterAtlas, getAtlasTexel(slot, getCellInBrick(cell)), 0).x & kMaxListLength;
    atomicAdd(totals.references, count);
    atomicMax(totals.maxLength, count);
}
