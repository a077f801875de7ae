// A BVH is one array of 64-byte records, so a step of any kind begins with the same four loads. The last word of the
// first row tells the kinds apart:
//
//              row 0                      row 1               row 2               row 3
//   node       centre, first child        x of 4 children     y of 4 children     z of 4 children
//   quad       corner 0, kQuadRecord      corner 1, triangle  corner 2, triangle  corner 3, flags
//   instance   position, kInstanceRecord  x axis, instance    y axis, BLAS root   z axis
//
// A node's children are consecutive records. A child's box takes one word per axis: read as a float it is the box's
// centre, relative to the node's, and shifted left by 16 it is half the box's width. An instance's axes are the columns
// of the matrix that transforms a vector into its mesh.
#ifndef MYRIAD_BVH_TYPES_H
#define MYRIAD_BVH_TYPES_H
#include "../gpu_scene/types.h"
MYRIAD_SHARED_BEGIN

const uint kNone = 0xFFFFFFFFu;

struct BvhRecord {
    MYRIAD_ARRAY(uvec4, rows, 4);
};

const uint kBvhWidth = 4u;
const uint kEmptySlab = 0x0000E0ADu; // A half width of -1e20.

// The kinds of record that are no node. A record of zeros ends a traversal, which llvmpipe's idle lanes depend on.
const uint kEndRecord = 0u;
const uint kQuadRecord = 1u;
const uint kInstanceRecord = 2u;

// The records with fixed indices. A traversal has the first at the bottom of its stack, and the second below a BLAS's
// nodes.
const uint kEndOfTraversal = 0u;
const uint kLeaveInstance = 1u;
const uint kWorldRoot = 2u;
const uint kFirstFreeRecord = 3u;

// A quad's flags. In a flattened BLAS, the bits above them are the index of the quad's instance.
const uint kAlphaTested = 1u;   // Its alpha decides whether a ray stops.
const uint kOneSided = 2u;      // Rays that cull back faces pass through it from behind.
const uint kMirrored = 4u;      // It was flattened by a transform that reverses its winding.
const uint kCastsNoShadow = 8u; // The rasterizer's shadow rays pass through it.
const uint kQuadFlagBits = 4u;

struct BvhInfo {
    InstanceSpace space;
    float extent;          // No coordinate of the scene is larger.
    float maxInstanceSize; // No instance has had a longer side.
    vec2 padding;
};

// One posed instance, for refit_blas.comp.
struct RefitJob {
    uint firstThread;
    uint nodesAddress; // The two parts of its template, in sceneData.
    uint recordsAddress;
    uint firstRecord;
    uint vertexOffset;
    float padding; // It grows every box.
    uvec2 unused;
};

const float kFar = 1e30f; // The limit of an unbounded ray.

struct Ray {
    vec3 origin;    // Relative to TraceScene::origin.
    float limit;    // The maximum distance, tMax.
    vec3 direction; // Distances are multiples of its length. A ray with a zero or NaN direction hits nothing.
    uint seed;      // Decides whether blended surfaces stop it. An odd one also culls back faces of one-sided surfaces.
};

struct Hit {
    vec2 weights;  // The barycentric coordinates of the triangle's second and third corners.
    uint triangle; // kNone for a miss.
    uint instance; // The InstanceId::index, which for an unedited scene is the index in Scene::instances.
};

// The result that a RayCaster writes.
struct RayAnswer {
    float distance; // The ray's limit for a miss.
    uint triangle;
    uint instance;
    uint weights; // As two unorm16.
};

MYRIAD_SHARED_END
#endif
