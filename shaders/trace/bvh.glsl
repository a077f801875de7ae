// The resources and constants of a SceneBvh.
#ifndef MYRIAD_TRACE_BVH_GLSL
#define MYRIAD_TRACE_BVH_GLSL
#include "../gpu_scene/instances.glsl"
#include "../gpu_scene/material_records.glsl"
#include "bvh_types.h"

layout(constant_id = 200) const uint kRecordBits = 21u;
layout(constant_id = 201) const uint kStackSize = 64u;
layout(constant_id = 202) const uint kBvhInTexture = 0u; // The BVH is too large for a storage buffer.
layout(constant_id = 203) const uint kHasInstances = 0u;
layout(constant_id = 204) const uint kHasAlphaTest = 0u;
layout(constant_id = 205) const uint kHasMaps = 0u;
layout(constant_id = 206) const uint kHasVertexExtras = 0u;
layout(constant_id = 207) const uint kPackedStackSize = 1u; // See traversal.glsl.
layout(constant_id = 208) const uint kHasPosedInstances = 0u;

layout(std140) uniform Bvh {
    BvhInfo bvh;
};
layout(std430) restrict readonly buffer BvhRecords {
    BvhRecord bvhRecords[];
};
uniform usampler2D bvhTexture;

BvhRecord loadRecord(uint index) {
    if (kBvhInTexture == 0u)
        return bvhRecords[index];
    ivec2 first = getEntryTexel(4u * index);
    return BvhRecord(uvec4[](texelFetch(bvhTexture, first, 0), texelFetchOffset(bvhTexture, first, 0, ivec2(1, 0)),
                             texelFetchOffset(bvhTexture, first, 0, ivec2(2, 0)),
                             texelFetchOffset(bvhTexture, first, 0, ivec2(3, 0))));
}

// Returns the three vertex indices and the material of the triangle of `hit`.
uvec4 loadTriangle(Hit hit) {
    uint vertexOffset = kHasPosedInstances != 0u ? loadVertexOffset(bvh.space, hit.instance) : 0u;
    return loadEntry(sceneData, hit.triangle) + uvec4(uvec3(vertexOffset), 0);
}

uint getMaterialAddress(uint material) {
    return getMaterialAddress(bvh.space, material);
}

#endif
