#version 450
#extension GL_GOOGLE_include_directive : require
// Step 5: one workgroup per cluster traverses the BVH with one thread per child, and writes the cluster's list.
#include "lighting/culling.glsl"
#include "lighting/light_pool.glsl"
#include "tree.glsl"
layout(local_size_x = 128) in;

layout(std430) writeonly buffer Grid {
    uint grid[];
};
layout(std430) writeonly buffer References {
    uint references[];
};

const uint kNodesPerIteration = 4u;
const uint kSharedListCapacity = 256u;     // A longer list needs a second traversal, after it has been allocated.
const uint kMaxClusterListLength = 16384u; // Shading a longer list would stall a GPU, and exceed llvmpipe's loop limit.
const uint kLevelShift = 28u;

shared uint stack[(kMaxTreeLevels - 1u) * kNodesPerIteration * kBranches]; // A level and a node.
shared uint stackSize;
shared uint poppedNodes[kNodesPerIteration];
shared uint sharedList[kSharedListCapacity];
shared uint listLength;
shared uint listStart;
shared bool hasOverflowed; // The frame is then invalid, so traversal is skipped.

Box box;

// Returns the view depth at which `slice` starts. The first and last slice extend beyond the scene's bounds, as its
// voxels can.
float getSliceStart(uint slice) {
    float sliceCoordinate = (float(slice) - frustum.sliceBias) / frustum.sliceScale;
    float start = isPerspective() ? exp2(sliceCoordinate) : sliceCoordinate;
    if (slice == 0u)
        return isPerspective() ? 0.0 : start - frustum.sceneSide;
    return slice == frustum.slices ? start + frustum.sceneSide : start;
}

Box computeClusterBox(uint cluster) {
    uint slice = cluster / (frustum.tiles.x * frustum.tiles.y);
    uvec2 tile = uvec2(cluster % frustum.tiles.x, cluster / frustum.tiles.x % frustum.tiles.y);
    vec2 depthRange = vec2(getSliceStart(slice), getSliceStart(slice + 1u));
    vec2 scales = isPerspective() ? depthRange : vec2(1);
    vec4 viewXy =
        vec4(uvec4(tile, tile + 1u) << frustum.tileBits) * frustum.viewXyFromPixel.xyxy + frustum.viewXyFromPixel.zwzw;
    vec4 low = min(viewXy * scales.x, viewXy * scales.y);
    vec4 high = max(viewXy * scales.x, viewXy * scales.y);
    Box tight = makeBoxFromCorners(vec3(min(low.xy, low.zw), depthRange.x), vec3(max(high.xy, high.zw), depthRange.y));
    return Box(tight.centre,
               tight.halfSize + 4.0 * getPositionTolerance(getMaxComponent(abs(tight.centre) + tight.halfSize)));
}

void testLight(uint index, bool isAllocated) {
    vec4 sphere = sortedSpheres[index];
    if (!sphereIntersectsBox(sphere.w, box.centre - sphere.xyz, box.halfSize))
        return;
    uint light = sortedLights[index];
    uvec4 emission = lightEmissions[light];
    Cone cone = unpackCone(emission);
    cone.axis = mat3(frustum.viewFromOffset) * cone.axis;
    if (isSpot(emission) && !coneIntersectsBox(cone, box.centre - sphere.xyz, box.halfSize))
        return;
    uint entry = atomicAdd(listLength, 1u);
    if (isAllocated)
        references[listStart + entry] = light;
    else if (entry < kSharedListCapacity)
        sharedList[entry] = light;
}

void testNode(uint level, uint index) {
    Node node = nodes[frustum.firstNodes[level] + index];
    if (getMaxComponent(max(node.low - box.centre, box.centre - node.high) - box.halfSize) <= 0.0)
        stack[atomicAdd(stackSize, 1u)] = level << kLevelShift | index;
}

void traverseTree(bool isAllocated) {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0u)
        stackSize = listLength = 0u;
    barrier();
    for (uint node = thread; node < getLevelNodeCount(frustum.topLevel); node += gl_WorkGroupSize.x)
        testNode(frustum.topLevel, node);
    barrier();

    for (uint size = stackSize; size > 0u && listLength <= kMaxClusterListLength; size = stackSize) {
        uint count = min(size, kNodesPerIteration);
        if (thread < count)
            poppedNodes[thread] = stack[size - count + thread];
        barrier();
        if (thread == 0u)
            stackSize = size - count;
        barrier();
        for (uint i = thread; i < count * kBranches; i += gl_WorkGroupSize.x) {
            uint level = poppedNodes[i / kBranches] >> kLevelShift;
            uint child = poppedNodes[i / kBranches] % (1u << kLevelShift) * kBranches + i % kBranches;
            if (level == 0u && child < counters.visibleLights)
                testLight(child, isAllocated);
            else if (level > 0u && child < getLevelNodeCount(level - 1u))
                testNode(level - 1u, child);
        }
        barrier();
    }
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint index = gl_WorkGroupID.y * kClusterRow + gl_WorkGroupID.x;
    if (index >= min(counters.clusters, frustum.clusterCapacity))
        return;
    if (thread == 0u)
        hasOverflowed = counters.overflowed != 0u;
    barrier();
    if (hasOverflowed)
        return;
    uint cluster = visibleClusters[index];
    box = computeClusterBox(cluster);
    traverseTree(false);

    // The group before a list holds its length.
    uint count = listLength;
    uint words = alignedLength(count);
    if (thread == 0u)
        listStart = count > kMaxClusterListLength || counters.overflowed != 0u
                        ? frustum.referenceCapacity + 1u
                        : atomicAdd(counters.listWords, words + kListAlignment) + kListAlignment;
    barrier();
    if (listStart + words > frustum.referenceCapacity) {
        counters.overflowed = 1u;
        return;
    }
    if (thread == 0u) {
        references[listStart - kListAlignment] = count;
        grid[cluster] = frustum.stamp << kStampShift | listStart / kListAlignment;
    }
    if (count > kSharedListCapacity)
        traverseTree(true);
    for (uint i = (count > kSharedListCapacity ? count : 0u) + thread; i < words; i += gl_WorkGroupSize.x)
        references[listStart + i] = i < count ? sharedList[i] : 0u;
}
