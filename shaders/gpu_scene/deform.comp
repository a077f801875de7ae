#version 450
#extension GL_GOOGLE_include_directive : require
// Morphs and skins the vertices of posed instances, as scene/deformation.cpp does. It reads and writes different
// entries of the scene's data. A mesh's bind data has these entries:
//
//   for each vertex          position, normal; UV, tangent; the first and the count of its influences and its offsets
//   for two influences       joint, weight, joint, weight
//   for each morph offset    position, target; normal, U; tangent, V
#include "instances.glsl"
#include "pool_store.glsl"
#include "vertices.glsl"

layout(push_constant) uniform Push {
    uint threadCount;
    uint jobCount;
};
layout(std430) restrict readonly buffer DeformJobs {
    DeformJob jobs[];
};
layout(std430) restrict readonly buffer Poses {
    vec4 poseRows[];
};
#include "../compute/jobs.glsl"

struct DeformedVertex {
    vec3 position;
    vec3 normal;
    vec3 tangent;
    vec2 uv;
};

DeformedVertex deformVertex(DeformJob job, uint index) {
    uint address = job.bindAddress + kBindVertexEntries * index;
    uvec4 first = loadEntry(sceneData, address);
    uvec4 second = loadEntry(sceneData, address + 1u);
    uvec4 ranges = loadEntry(sceneData, address + 2u);
    DeformedVertex vertex = DeformedVertex(uintBitsToFloat(first.xyz), unpackDirection(first.w),
                                           unpackDirection(second.z), uintBitsToFloat(second.xy));
    for (uint i = 0u; i < ranges.w; ++i) {
        uint offsetAddress = job.bindAddress + ranges.z + kMorphOffsetEntries * i;
        uvec4 position = loadEntry(sceneData, offsetAddress);
        float weight = poseRows[job.firstWeightRow + position.w / 4u][position.w % 4u];
        if (weight != 0.0) {
            vec4 normal = loadFloats(sceneData, offsetAddress + 1u);
            vec4 tangent = loadFloats(sceneData, offsetAddress + 2u);
            vertex.position += weight * uintBitsToFloat(position.xyz);
            vertex.normal += weight * normal.xyz;
            vertex.tangent += weight * tangent.xyz;
            vertex.uv += weight * vec2(normal.w, tangent.w);
        }
    }
    mat3x4 rows = mat3x4(ranges.y == 0u ? 1.0 : 0.0);
    for (uint i = ranges.x; i < ranges.x + ranges.y; ++i) {
        uvec4 pair = loadEntry(sceneData, job.bindAddress + i / 2u);
        uvec2 influence = i % 2u == 0u ? pair.xy : pair.zw;
        uint row = job.firstJointRow + 3u * influence.x;
        rows += uintBitsToFloat(influence.y) * mat3x4(poseRows[row], poseRows[row + 1u], poseRows[row + 2u]);
    }
    return DeformedVertex(vec4(vertex.position, 1) * rows, transformNormal(mat3(rows), vertex.normal),
                          normalizeScaled(vertex.tangent * mat3(rows)), vertex.uv);
}

uint packDirectionOrZero(vec3 direction) {
    return direction == vec3(0) ? 0u : packDirection(direction);
}

void storeVertex(DeformJob job, uint index, DeformedVertex vertex) {
    uint flags = loadEntry(sceneData, kVertexEntries * (job.firstRestVertex + index) + 1u).w;
    uint address = kVertexEntries * (job.firstPosedVertex + index);
    storeEntry(address, uvec4(floatBitsToUint(vertex.position), packDirectionOrZero(vertex.normal)));
    storeEntry(address + 1u, uvec4(floatBitsToUint(vertex.uv), packDirectionOrZero(vertex.tangent), flags));
}

void main() {
    uint thread = getThreadIndex();
    if (thread >= threadCount)
        return;
    DeformJob job = jobs[findJob(thread, jobCount)];
    // With flat normals, a thread has a whole triangle.
    uint first = (thread - job.firstThread) * job.verticesPerThread;
    DeformedVertex vertices[3];
    for (uint i = 0u; i < job.verticesPerThread; ++i)
        vertices[i] = deformVertex(job, first + i);
    for (uint i = 0u; i < job.verticesPerThread; ++i) {
        DeformedVertex vertex = vertices[i];
        if (job.verticesPerThread == 3u)
            vertex.normal = normalizeScaled(
                cross(vertices[1].position - vertices[0].position, vertices[2].position - vertices[0].position));
        storeVertex(job, first + i, vertex);
    }
}
