#version 450
#extension GL_GOOGLE_include_directive : require
// Shades one vertex of each path. Only paths that continue are enqueued again, which compacts the queue.
layout(local_size_x = 64) in;
#include "../path.glsl"
#include "queues.glsl"

layout(constant_id = 0) const uint kSorted = 0u;

layout(std430) restrict readonly buffer Order {
    uint order[];
};

// A workgroup allocates its entries in each queue with one atomic. In each pair, x is for paths and y for shadow rays.
shared uint groupCounts; // 16 bits each.
shared uvec2 groupBaseIndices;

uvec2 allocateQueueEntries(bool forPath, bool forShadow) {
    uint localOffsets = atomicAdd(groupCounts, uint(forPath) | uint(forShadow) << 16);
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        uvec2 counts = uvec2(groupCounts & 0xFFFFu, groupCounts >> 16);
        groupBaseIndices = uvec2(atomicAdd(nextPathsHead.count, counts.x), atomicAdd(shadowsHead.count, counts.y));
        uvec2 groups = (groupBaseIndices + counts + kPathGroup - 1u) / kPathGroup;
        atomicMax(nextPathsHead.groups.x, groups.x);
        atomicMax(shadowsHead.groups.x, groups.y);
    }
    barrier();
    return groupBaseIndices + uvec2(localOffsets & 0xFFFFu, localOffsets >> 16);
}

void accumulateSample(uint slot, Sums contribution) {
    if (pathsHead.bounce == 0u) {
        samples[getPlaneIndex(0u, slot)] = vec4(contribution.radiance, 0);
        samples[getPlaneIndex(1u, slot)] = vec4(contribution.albedo, contribution.hits);
        samples[getPlaneIndex(2u, slot)] = vec4(contribution.normal, contribution.distance);
    } else if (contribution.radiance != vec3(0)) {
        samples[slot] += vec4(contribution.radiance, 0);
    }
}

void main() {
    if (gl_LocalInvocationIndex == 0u)
        groupCounts = 0u;
    barrier();

    uint slot;
    Path path;
    ShadowRay shadow = kNoShadowRay;
    bool isActive = false;
    if (gl_GlobalInvocationID.x < pathsHead.count) {
        uint index = kSorted != 0u ? order[gl_GlobalInvocationID.x] : gl_GlobalInvocationID.x;
        path = loadPath(index, slot);
        Sums contribution;
        PathVertex vertex;
        isActive = processHit(path, loadHit(index), pathsHead.bounce, contribution, vertex);
        accumulateSample(slot, contribution);
        if (isActive)
            isActive = shadeVertex(path, vertex, getSlotSampleId(slot), pathsHead.bounce, shadow);
    }

    uvec2 queueIndices = allocateQueueEntries(isActive, shadow.light != vec3(0));
    if (isActive)
        storePath(queueIndices.x, path, slot);
    if (shadow.light != vec3(0))
        storeShadow(queueIndices.y, shadow, slot);
}
