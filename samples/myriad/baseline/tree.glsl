// An implicit BVH over the sorted lights, in view space. A node of level 0 holds 32 lights, and any other 32 nodes.
#ifndef MYRIAD_BASELINE_TREE_GLSL
#define MYRIAD_BASELINE_TREE_GLSL
#include "state.glsl"

struct Node {
    vec3 low;
    vec3 high;
};

layout(std430) restrict buffer Nodes {
    Node nodes[];
};
layout(std430) restrict buffer SortedSpheres {
    vec4 sortedSpheres[];
};
layout(std430) restrict readonly buffer Values {
    uint sortedLights[];
};

const Node kEmptyNode = Node(vec3(1e30), vec3(-1e30));

uint getLevelNodeCount(uint level) {
    uint bits = 5u * (level + 1u); // kBranches is 2^5.
    return (counters.visibleLights + (1u << bits) - 1u) >> bits;
}

#endif
