#version 450
#extension GL_GOOGLE_include_directive : require
// Appends each tile of the visibility buffer to the lists of the materials that it contains.
#include "material_tiles.glsl"

layout(push_constant) uniform Push {
    uint listCount;
};
// For each list, the three group counts of its dispatch, and then its length.
layout(std430) restrict buffer TileCounts {
    uint tileCounts[];
};
layout(std430) restrict writeonly buffer TileLists {
    uint tileLists[];
};

shared bool isInList[kMaxTileLists];

void main() {
    const uint kMaxGroups = 65535u;
    uint list = gl_LocalInvocationIndex;
    isInList[list] = false;
    uint bin = findBin(ivec2(gl_GlobalInvocationID.xy));
    barrier();
    if (bin != kNoBin)
        isInList[bin % listCount] = true;
    barrier();
    if (isInList[list]) {
        uint rank = atomicAdd(tileCounts[4u * list + 3u], 1u);
        tileLists[list * gl_NumWorkGroups.x * gl_NumWorkGroups.y + rank] = gl_WorkGroupID.y << 16 | gl_WorkGroupID.x;
        if (rank < kMaxGroups)
            atomicAdd(tileCounts[4u * list], 1u);
    }
}
