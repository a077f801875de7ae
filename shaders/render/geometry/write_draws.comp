#version 450
#extension GL_GOOGLE_include_directive : require
// Turns a selection into draws. The first threads write the indices of meshlets, the next ones the slots of instances
// that are drawn whole, and the last ones the arguments of the draws. A slot is an instance and a first corner.
#include "triangle_test.glsl"

layout(constant_id = 0) const uint kCullsTriangles = 0u;

layout(std430) restrict readonly buffer SelectionSums {
    uint sums[];
};
layout(std430) restrict readonly buffer DrawRanges {
    DrawRange ranges[];
};
layout(std430) restrict writeonly buffer MeshletIndices {
    uint meshletIndices[];
};
// Two elements are one rhi::DrawArguments. Its user data is the `drawInfo` of drawn_vertex.glsl.
layout(std430) restrict writeonly buffer DrawArguments {
    uvec4 drawArguments[];
};
layout(rgba32ui) writeonly uniform uimage2D slotImage;

// Returns the word that has `bit`, without the bits above it. Returns 0 if it is not set.
uint getBitsUpTo(uint bit) {
    uint word = selectionData[getWordAddress(bit / 32u)];
    return (word >> bit % 32u & 1u) != 0u ? word & (2u << bit % 32u) - 1u : 0u;
}

// The slots of instances follow those of the meshlets.
uint getFirstSlot(uint word) {
    return cull.meshletItemCount + sums[word] - sums[cull.sliceCount * cull.meshletItemCount / 32u];
}

void writeMeshlet(uint index, uint thread) {
    uvec2 item = items[index];
    uint bit = getMeshletBit(item, index);
    uint bits = item.x == kNoItem ? 0u : getBitsUpTo(bit);
    if (bits == 0u)
        return;
    uint firstIndex = sums[bit / 32u];
    for (bits ^= 1u << index % 32u; bits != 0u; bits &= bits - 1u)
        firstIndex += getItemIndexCount(items[(index & ~31u) + uint(findLSB(bits))]);
    uint firstCorner = loadEntry(sceneData, getItemSource(item)).w;
    if (thread == 0u)
        imageStore(slotImage, getEntryTexel(index), uvec4(getItemInstance(item), firstCorner, 0, 0));

    uint cornerCount = loadPrimitive(firstCorner).cornerCount;
    InstanceTransform transform = loadInstanceTransform(cull.space, getItemInstance(item));
    bool isMirrored = getHandedness(mat3(transform.rows)) < 0.0;
    for (uint i = thread; i * cornerCount < getItemIndexCount(item); i += kThreadsPerMeshlet) {
        uvec3 corners = loadPrimitive(firstCorner + i).corners - firstCorner;
        corners = isMirrored ? corners.xzy : corners;
        // A culled triangle stays as a degenerate one, which needs no vertex shader.
        if (kCullsTriangles != 0u && cornerCount == 3u &&
            !mayCoverPixels(transform, firstCorner + corners, (item.x & kItemCullsBackFaces) != 0u)) {
            corners = uvec3(0);
        } else if (cull.identifiesPrimitives != 0u) {
            corners.x = i;
            if (cull.isLastVertexProvoking != 0u && cornerCount > 1u)
                corners = cornerCount == 3u ? corners.yzx : corners.yxz;
        }
        corners |= index << kMeshletCornerBits;
        meshletIndices[firstIndex + i * cornerCount] = corners.x;
        if (cornerCount > 1u)
            meshletIndices[firstIndex + i * cornerCount + 1u] = corners.y;
        if (cornerCount > 2u)
            meshletIndices[firstIndex + i * cornerCount + 2u] = corners.z;
    }
}

void writeInstance(uint index) {
    uvec2 item = items[index];
    for (uint level = 0u; level < batches[getItemSource(item)].levelCount; ++level) {
        uint bit = getBatchBit(getItemSource(item), index, level);
        uint bits = getBitsUpTo(bit);
        if (bits != 0u)
            imageStore(slotImage, getEntryTexel(getFirstSlot(bit / 32u) + uint(bitCount(bits)) - 1u),
                       uvec4(getItemInstance(item), 0, 0, 0));
    }
}

void writeArguments(uint index) {
    DrawRange range = ranges[index];
    uint count = sums[range.endWord] - sums[range.firstWord];
    bool hasMeshlets = range.indexCount == 0u;
    // Only multi-draw has a first instance. Without it, the vertex shader adds the first slot.
    uint firstSlot = hasMeshlets ? 0u : getFirstSlot(range.firstWord);
    uint firstInstance = cull.hasMultiDraw != 0u ? firstSlot : 0u;
    drawArguments[2u * index] =
        hasMeshlets ? uvec4(count, 1, sums[range.firstWord], 0) : uvec4(range.indexCount, count, range.firstIndex, 0);
    drawArguments[2u * index + 1u] =
        uvec4(firstInstance,
              floatBitsToUint(vec2(firstSlot - firstInstance, hasMeshlets ? kMeshletDraw : kInstancedDraw)), 0);
}

void main() {
    uint thread = getThreadIndex();
    uint index = thread - (kThreadsPerMeshlet - 1u) * cull.meshletItemCount;
    if (thread < kThreadsPerMeshlet * cull.meshletItemCount)
        writeMeshlet(thread / kThreadsPerMeshlet, thread % kThreadsPerMeshlet);
    else if (index < cull.itemCount)
        writeInstance(index);
    else if (index - cull.itemCount < cull.rangeCount)
        writeArguments(index - cull.itemCount);
}
