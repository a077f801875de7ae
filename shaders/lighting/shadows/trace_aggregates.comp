#version 450
#extension GL_GOOGLE_include_directive : require
// Flags the nodes of the light tree that have an occluder between their lights, such as a wall with a strip of lights
// on each side, so that cuts split them. A thread traces from one node's centroid to its parent's.
#define BUFFER_COHERENCE
#include "../aggregates/types.h"
layout(local_size_x = 64) in;
#define VOXEL_GROUP_THREADS 64u
#include "../aggregates/tree.glsl"
#include "../samples/surface_info.glsl"
#include "occlusion.glsl"

void traceNode(uint node) {
    uint parent = getParent(loadNodeWord(node, kNodeKey));
    vec3 centre = loadCluster(node).centre;
    vec3 offset = loadCluster(parent).centre - centre;
    vec4 origin = vec4(transformToRaySpace(surfaceInfo.raySpace, centre), 0);
    bool isSplit = dot(offset, offset) > 1e-30 && traceShadowRay(surfaceInfo.raySpace, surfaceInfo.view, 0.0, origin,
                                                                 normalize(offset), length(offset)) != kNoOccluder;
    // The thread that flags a node first also flags its ancestors.
    while (isSplit) {
        uint previous = atomicOr(referenceWords[getNodeWord(parent, kNodeChildren)], kSplitByOccluder);
        isSplit = (previous & kSplitByOccluder) == 0u && parent >= kTreeRoots;
        parent = getParent(loadNodeWord(parent, kNodeKey));
    }
}

// The dispatch has a workgroup for each kTreeThreads nodes.
void main() {
    for (uint i = gl_LocalInvocationIndex; i < kTreeThreads; i += gl_WorkGroupSize.x) {
        uint node = gl_WorkGroupID.x * kTreeThreads + i;
        if (node < getNodeCount() && loadNodeWord(node, kNodeKey) != 0u)
            traceNode(node);
    }
}
