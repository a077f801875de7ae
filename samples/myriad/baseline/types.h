// The baseline's data structures, shared by C++ and GLSL.
#ifndef MYRIAD_BASELINE_TYPES_H
#define MYRIAD_BASELINE_TYPES_H
#ifdef __cplusplus
#include <myriad/shaders/lighting/view_types.h>
#else
#include "lighting/view_types.h"
#endif
MYRIAD_SHARED_BEGIN

const uint kBranches = 32u;
const uint kMaxTreeLevels = 4u;
const uint kCullThreads = 256u;
const uint kCullsPerThread = 4u;
const uint kClusterMarkerRows = 8u; // Height of the column of pixels that one thread marks.
const uint kClusterRow = 256u;      // The workgroups that traverse the BVH are dispatched in rows of this many.

// A cluster's word has the frame's stamp in its high bits and its list's start below, so the grid need not be cleared.
const uint kStampShift = 24u;

// View space is centred on the eye, with z as the depth in front of it.
struct FrustumInfo {
    View view;
    mat4 viewFromOffset;
    MYRIAD_ARRAY(vec4, planes, 4); // The side planes, facing inwards, for offsets from the eye.
    uvec4 firstNodes;              // The first node of each level of the BVH, from the leaves up.
    vec4 viewXyFromPixel;          // x and y in view space, at a distance of 1, are pixel * xy + zw.

    vec3 sceneCorner;
    float sceneSide; // The longest side of the scene's bounds.

    uvec2 tiles;
    uint tileBits;
    uint slices;

    float sliceScale; // The slice is this times the view depth, or its logarithm in perspective, plus the bias.
    float sliceBias;
    float roundingMetres;
    uint stamp;

    uint topLevel;
    uint mortonShift;
    uint referenceCapacity;
    uint clusterCapacity;
};

struct FrustumCounters {
    uint visibleLights; // Must be the first word, where the sort reads its count.
    uint clusters;
    uint listWords;
    uint overflowed;
    uvec4 clusterGroups;
    uint references;
    uint maxLength;
    uint padding0;
    uint padding1;
};

MYRIAD_SHARED_END
#endif
