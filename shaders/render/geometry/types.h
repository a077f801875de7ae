// Culling works on items. An item is one meshlet of one instance, or one instance of a mesh that is drawn whole. The
// items of meshlets come first. A selection has a bit for each of those, and a bit for each level of detail of the
// others. Every draw covers whole words of those bits, so a prefix sum over the words gives each its range. That keeps
// the order of the draws fixed, so surfaces of equal depth do not flicker.
//
// The bits of the meshlets repeat for each of a few slices of distance, which are drawn from near to far, for early Z.
#ifndef MYRIAD_RENDER_GEOMETRY_TYPES_H
#define MYRIAD_RENDER_GEOMETRY_TYPES_H
#include "../../gpu_scene/types.h"
#include "../../lighting/view_types.h"
MYRIAD_SHARED_BEGIN

// An item's first word is its instance, and above that a meshlet's number of indices and this flag. Its second word is
// the address of its meshlet or the index of its MeshBatch, and above that its slice and whether the last occlusion
// test has rejected it.
const uint kItemInstanceBits = 23u;
const uint kItemCullsBackFaces = 0x80000000u;
const uint kItemSourceBits = 28u;
const uint kMaxSlices = 8u;
const uint kItemWasOccluded = 0x80000000u;
const uint kNoItem = 0xFFFFFFFFu;

// The items that a culling pass selects, among those in view.
const uint kSelectUnoccluded = 0u;  // Those that the last occlusion test has not rejected.
const uint kSelectDisoccluded = 1u; // Those that it has rejected, and that a new one accepts.
const uint kSelectMoved = 2u;       // The unoccluded ones that have moved since the previous frame.
const uint kSelectUnsorted = 3u;    // The unoccluded ones, all in the first slice.

// What the indices of a draw are.
const uint kMeshletDraw = 0u;   // An item, above the index of a corner in its meshlet.
const uint kInstancedDraw = 1u; // Corners of one level of a mesh. Each instance of the draw has a slot.
const uint kDirectDraw = 2u;    // Vertices of one instance.
const uint kMeshletCornerBits = 8u;
const uint kThreadsPerMeshlet = 8u;

const uint kNoPrimitive = 0xFFFFFFFFu; // The corner of a direct draw's vertices.

// The instances of one mesh that are drawn whole, with one winding.
struct MeshBatch {
    uint firstItem;
    uint firstWord;
    uint wordsPerLevel;
    uint levelCount;
    MYRIAD_ARRAY(float, errors, kMaxMeshLevels);
};

// The words of a selection that one indirect draw covers.
struct DrawRange {
    uint firstWord;
    uint endWord;
    uint firstIndex; // Of a level of a mesh.
    uint indexCount; // 0 for a draw of meshlets.
};

struct CullInfo {
    View view;
    InstanceSpace space;
    vec2 imageSize;
    float lodMetres;        // The largest error at a depth of one metre, or anywhere in an orthographic view.
    float minCosine;        // Of the angle between the view direction and a corner of the image.
    vec2 sliceFromDistance; // A factor and an offset, for its logarithm in a perspective view.
    uint sliceCount;
    uint sortedItemCount; // The items of meshlets that have no alpha test. Only they use more than the first slice.
    uint meshletItemCount;
    uint itemCount;
    uint wordCount;
    uint rangeCount;
    uint culls;
    uint identifiesPrimitives; // Makes each primitive's own corner its provoking vertex.
    uint isLastVertexProvoking;
    uint hasMultiDraw;
};

// A cell of the depth pyramid has this many cells of the level below, or pixels, on a side.
const uint kPyramidFactor = 4u;
const uint kMaxPyramidSpan = 6u; // An occlusion test reads at most this many cells on a side.

MYRIAD_INLINE uvec2 shrinkPyramidLevel(uvec2 size) {
    return (size + kPyramidFactor - 1u) / kPyramidFactor;
}

// An instance in the previous frame has the first four entries of gpu_scene/instances.glsl, and then the number of the
// last frame in which it moved.
const uint kPreviousInstanceEntries = 5u;

// The visibility buffer's tiles are sorted into lists by the materials that they contain.
const uint kMaterialTileSide = 8u;
const uint kMaxTileLists = 64u;

MYRIAD_SHARED_END
#endif
