#version 450
#extension GL_GOOGLE_include_directive : require
// Step 4: builds one level of the BVH. Each thread loads one child.
#include "lighting/light_pool.glsl"
#include "tree.glsl"
layout(local_size_x = 128) in;

layout(push_constant) uniform Push {
    uint level;
};

shared Node children[gl_WorkGroupSize.x];

Node loadChild(uint child) {
    if (level > 0u)
        return nodes[frustum.firstNodes[level - 1u] + child];
    vec4 sphere = lightSpheres[sortedLights[child]];
    sphere.xyz = mat3(frustum.viewFromOffset) * (sphere.xyz - frustum.view.eye);
    sphere.w += getPositionTolerance(getMaxComponent(abs(sphere.xyz)));
    sortedSpheres[child] = sphere;
    return Node(sphere.xyz - sphere.w, sphere.xyz + sphere.w);
}

Node mergeNodes(Node a, Node b) {
    return Node(min(a.low, b.low), max(a.high, b.high));
}

void main() {
    const uint kRun = 8u;
    uint thread = gl_LocalInvocationIndex;
    uint childCount = level == 0u ? counters.visibleLights : getLevelNodeCount(level - 1u);
    if (gl_WorkGroupID.x * gl_WorkGroupSize.x >= childCount)
        return;
    Node node = kEmptyNode;
    if (gl_GlobalInvocationID.x < childCount)
        node = loadChild(gl_GlobalInvocationID.x);
    children[thread] = node;
    barrier();

    // A reduction in two steps, both on the first threads, so that the other subgroups stay idle.
    if (thread < gl_WorkGroupSize.x / kRun) {
        node = kEmptyNode;
        for (uint i = 0u; i < kRun; ++i)
            node = mergeNodes(node, children[thread * kRun + (i + thread) % kRun]);
        children[thread * kRun] = node;
    }
    barrier();
    uint parent = gl_WorkGroupID.x * (gl_WorkGroupSize.x / kBranches) + thread;
    if (thread < gl_WorkGroupSize.x / kBranches && parent < getLevelNodeCount(level)) {
        node = kEmptyNode;
        for (uint i = 0u; i < kBranches; i += kRun)
            node = mergeNodes(node, children[thread * kBranches + i]);
        nodes[frustum.firstNodes[level] + parent] = node;
    }
}
