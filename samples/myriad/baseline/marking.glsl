// Lists each visible cluster once.
#ifndef MYRIAD_BASELINE_MARKING_GLSL
#define MYRIAD_BASELINE_MARKING_GLSL
#include "state.glsl"

layout(std430) buffer Grid {
    uint grid[];
};

void markCluster(uint cluster) {
    uint stamped = frustum.stamp << kStampShift;
    if (grid[cluster] == stamped || atomicExchange(grid[cluster], stamped) == stamped)
        return;
    uint index = atomicAdd(counters.clusters, 1u);
    if (index >= frustum.clusterCapacity) {
        counters.overflowed = 1u;
        return;
    }
    visibleClusters[index] = cluster;
    if (index % kClusterRow == 0u)
        atomicAdd(counters.clusterGroups.y, 1u);
}

// Returns the first and last slice that a shader might select for the point at `offset` from the eye.
uvec2 getSliceRange(vec3 offset) {
    float viewDepth = getViewDepth(offset);
    float tolerance = getPositionTolerance(length(offset));
    return uvec2(getSliceIndex(viewDepth - tolerance), getSliceIndex(viewDepth + tolerance));
}

#endif
