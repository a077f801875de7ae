#ifndef MYRIAD_VOXEL_TYPES_H
#define MYRIAD_VOXEL_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

// Positions are in voxels, from the grid's minimum corner. Distances are in multiples of the direction's length.
struct VoxelRay {
    vec3 origin;
    float reach; // The maximum hit distance (tMax).
    vec3 direction;
    float padding;
};

// The ray of the pixel at (x, y) starts at origin + x * originPerX + y * originPerY, and likewise its direction.
struct VoxelCamera {
    vec4 origin, originPerX, originPerY;
    vec4 direction, directionPerX, directionPerY;
};

// The bits per voxel coordinate in a packed hit or quad.
const uint kVoxelCoordinateBits = 12u;
const uint kVoxelCoordinateMask = (1u << kVoxelCoordinateBits) - 1u;

const uint kCastStripWidth = 8u; // In pixels; equal to the workgroup width.

struct VoxelCast {
    VoxelCamera camera;
    uvec2 end; // The exclusive upper bound of the pixel range.
    uint firstRow;
    float startDistance; // Along each ray. Nearer voxels are clipped.
};

struct QuadView {
    mat4 clipFromOffset; // Offsets are from the eye, in voxels.
    vec3 eye;
    float overlapPerDepth;
    VoxelCamera camera;
};

struct VoxelGridInfo {
    vec3 size;
    uint rootShift; // The grid fits in a cube of 2^rootShift voxels a side.
    uvec3 lastVoxel;
    uint padding;
};

const uint kPoolRowWords = 16384u; // The width of a WordPool's texture.

const uint kMaskNodeWords = 3u; // The size of a MaskTree node.

// The box grid's encoding. A box is the offset from its first cell to its last, with four bits per axis.
const uint kBoxFlag = 0x80000000u;   // If clear, the word is the address of a table.
const uint kMaxEmptyBoxLength = 16u; // In cells. Longer boxes save few steps and slow down edits.
const uint kBoxWordsPerCell = 4u;    // Each word serves two octants.
const uint kMaxRunLength = 4u;       // In blocks, so the runs of two octants fit in the bits of one box.
const uint kRunBits = 12u;           // A block's pattern index is stored above these bits.
const uint kPatternWords = 32u;
const uint kPatternSolid = 0x1000u;

// The shadow grid's encoding.
const uint kLastTriangle = 0x80000000u;
const uint kTreeFlag = 0x40000000u;
const uint kTreeNodeWords = 5u;
const uint kTrianglesPerRow = 2048u;

// The octree's encoding.
const uint kOctreeFarFlag = 0x100u;
const uint kOctreeOffsetShift = 17u;

// The encoding of the BVHs.
const uint kBoxTreeDepth = 36u;
const uint kBoxTreeLeaf = 3u; // The value of the split axis field in a leaf.

MYRIAD_SHARED_END
#endif
