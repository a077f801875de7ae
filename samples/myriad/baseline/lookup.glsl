// Finds a pixel's list.
#ifndef MYRIAD_BASELINE_LOOKUP_GLSL
#define MYRIAD_BASELINE_LOOKUP_GLSL
#include "clusters.glsl"
#include "lighting/list/light_list.glsl"

layout(std430) restrict readonly buffer Grid {
    uint grid[];
};

// Returns the list of `cluster`, which is empty if its stamp is stale. The group before a list holds its length.
LightList loadClusterList(uint cluster) {
    uint word = grid[cluster];
    uint first = word >> kStampShift == frustum.stamp ? word % (1u << kStampShift) : 0u;
    return LightList(first, first == 0u ? 0u : references[max(first, 1u) - 1u].x, false, 0u, 0u, cluster, vec3(0));
}

LightList findLights(uvec2 pixel, vec3 offset) {
    return loadClusterList(getClusterIndex(pixel, getSliceIndex(getViewDepth(offset))));
}

#endif
