#ifndef MYRIAD_GPU_SCENE_TYPES_H
#define MYRIAD_GPU_SCENE_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

const uint kDataTextureWidthBits = 14u; // A row of a data texture has 2^14 entries.

// The modes of update_pool.comp.
const uint kScatter = 0u;
const uint kCopyBuffer = 1u;
const uint kCopyTexture = 2u;

// vertices.glsl describes these.
const uint kVertexEntries = 2u;
const uint kVertexHasNormal = 1u;
const uint kVertexHasTangent = 2u;
const uint kVertexIsLeftHanded = 4u;
const uint kVertexFlagBits = 4u;

// instances.glsl describes the table of instances.
const uint kInstanceEntries = 6u;

// Locates a scene's tables, and gives the origin that its instances' transforms are relative to.
struct InstanceSpace {
    vec3 origin;
    uint instancesAddress;
    vec3 originRemainder; // What rounding `origin` to floats has left over.
    uint materialsAddress;
};

// meshlets.glsl describes these. A primitive's word has the offsets to three corners, and then their number.
const uint kMeshletEntries = 6u;
const uint kCornerOffsetBits = 9u;
const uint kCornerOffsetBias = 256u;
const uint kMaxMeshLevels = 8u; // The levels of detail of a mesh that is drawn whole.

// deform.comp describes these.
const uint kBindVertexEntries = 3u;
const uint kMorphOffsetEntries = 3u;

struct DeformJob {
    uint firstThread;
    uint verticesPerThread;
    uint bindAddress;
    uint firstRestVertex;
    uint firstPosedVertex;
    uint firstJointRow;
    uint firstWeightRow;
    uint padding;
};

MYRIAD_SHARED_END
#endif
