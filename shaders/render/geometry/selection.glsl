// What the culling kernels share. types.h describes items and selections.
#ifndef MYRIAD_SELECTION_GLSL
#define MYRIAD_SELECTION_GLSL
#include "../../compute/linear_dispatch.glsl"
#include "../../gpu_scene/instances.glsl"
#include "types.h"

layout(std140) uniform Culling {
    CullInfo cull;
};
layout(std430) restrict buffer Items {
    uvec2 items[];
};
layout(std430) restrict readonly buffer MeshBatches {
    MeshBatch batches[];
};
// For each word, the number of indices or instances that it selects. Then come a 0, and the words.
layout(std430) restrict buffer Selection {
    uint selectionData[];
};

uint getWordAddress(uint word) {
    return cull.wordCount + 1u + word;
}

uint getItemInstance(uvec2 item) {
    return item.x & (1u << kItemInstanceBits) - 1u;
}

uint getItemIndexCount(uvec2 item) {
    return (item.x & ~kItemCullsBackFaces) >> kItemInstanceBits;
}

uint getItemSource(uvec2 item) {
    return item.y & (1u << kItemSourceBits) - 1u;
}

// Returns the index of the selection's bit for the meshlet of `item`, which is item `index`.
uint getMeshletBit(uvec2 item, uint index) {
    return (item.y >> kItemSourceBits) % kMaxSlices * cull.meshletItemCount + index;
}

// Returns the index of the selection's bit for item `index` of `batch`, at `level`.
uint getBatchBit(uint batch, uint index, uint level) {
    return 32u * (batches[batch].firstWord + level * batches[batch].wordsPerLevel) + index - batches[batch].firstItem;
}

#endif
