#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the nodes of one height in the BLASes of posed instances, with their quads. A mesh's template has these
// entries:
//
//   for each node      its record, its first child's record, its number of children, its height
//   for each record    a quad's two triangles and its flags, or a node's index; then whether it is a quad
#include "../gpu_scene/pool_store.glsl"
#include "../gpu_scene/vertices.glsl"
#include "bvh_types.h"

layout(push_constant) uniform Push {
    uint threadCount;
    uint jobCount;
    uint height;
};
layout(std430) restrict readonly buffer RefitJobs {
    RefitJob jobs[];
};
// The minimum and the maximum of each thread's node, for its parent in a later dispatch.
layout(std430) restrict buffer NodeBoxes {
    vec4 nodeBoxes[];
};
#include "../compute/jobs.glsl"

// Writes a quad's record, and returns the minimum and the maximum of its corners.
mat2x3 refitQuad(RefitJob job, uint record, uvec3 quad) {
    uvec3 first = loadEntry(sceneData, quad.x).xyz;
    uvec4 vertices = uvec4(first, quad.y == kNone ? first.x : loadEntry(sceneData, quad.y).x) + job.vertexOffset;
    uvec4 words = uvec4(kQuadRecord, quad);
    mat2x3 box = mat2x3(vec3(kFar), vec3(-kFar));
    for (uint row = 0u; row < 4u; ++row) {
        vec3 corner = loadVertexPosition(vertices[row]);
        storeEntry(4u * record + row, uvec4(floatBitsToUint(corner), words[row]));
        box = mat2x3(min(box[0], corner), max(box[1], corner));
    }
    return box;
}

// Returns the words of a child's box, from `low` to `high` relative to the node's centre. The bits of the half width
// are also the low bits of the centre, so the width allows for any value of those.
uvec3 packSlabs(vec3 low, vec3 high) {
    uvec3 centre = floatBitsToUint(0.5 * (low + high)) & 0xFFFF0000u;
    vec3 inner = uintBitsToFloat(centre);
    vec3 outer = uintBitsToFloat(centre | 0xFFFFu);
    return centre | (floatBitsToUint(max(max(inner, outer) - low, high - min(inner, outer))) >> 16) + 1u;
}

void main() {
    uint thread = getThreadIndex();
    if (thread >= threadCount)
        return;
    RefitJob job = jobs[findJob(thread, jobCount)];
    uvec4 node = loadEntry(sceneData, job.nodesAddress + thread - job.firstThread);
    if (node.w != height)
        return;

    mat2x3 children[kBvhWidth];
    mat2x3 box = mat2x3(vec3(kFar), vec3(-kFar));
    for (uint i = 0u; i < node.z; ++i) {
        uvec4 child = loadEntry(sceneData, job.recordsAddress + node.y + i);
        uint childThread = job.firstThread + child.x;
        children[i] = child.w != 0u ? refitQuad(job, job.firstRecord + node.y + i, child.xyz)
                                    : mat2x3(nodeBoxes[2u * childThread].xyz, nodeBoxes[2u * childThread + 1u].xyz);
        box = mat2x3(min(box[0], children[i][0]), max(box[1], children[i][1]));
    }
    nodeBoxes[2u * thread] = vec4(box[0], 0);
    nodeBoxes[2u * thread + 1u] = vec4(box[1], 0);

    vec3 centre = 0.5 * (box[0] + box[1]);
    uvec3 slabs[kBvhWidth];
    for (uint i = 0u; i < kBvhWidth; ++i)
        slabs[i] = i < node.z ? packSlabs(children[i][0] - centre - job.padding, children[i][1] - centre + job.padding)
                              : uvec3(kEmptySlab);
    uint address = 4u * (job.firstRecord + node.x);
    storeEntry(address, uvec4(floatBitsToUint(centre), job.firstRecord + node.y));
    for (uint axis = 0u; axis < 3u; ++axis)
        storeEntry(address + 1u + axis, uvec4(slabs[0][axis], slabs[1][axis], slabs[2][axis], slabs[3][axis]));
}
