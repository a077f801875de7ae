// The clipmap's data structures, shared by C++ and GLSL. See docs/lighting.md.
#ifndef MYRIAD_CLIPMAP_TYPES_H
#define MYRIAD_CLIPMAP_TYPES_H
#include "../aggregates/types.h"
#include "../light_types.h"
#include "../view_types.h"
MYRIAD_SHARED_BEGIN

// A grid is a window of bricks around the eye. The first grids are the levels. The others are much coarser fallback
// grids, for the cells whose brick cannot be inserted into the brick table.
const uint kLevels = 24u;
const uint kLevelsPerFallbackGrid = 3u;
const uint kGrids = kLevels + kLevels / kLevelsPerFallbackGrid;
const uint kWindowBits = 9u;
const uint kWindowBricks = 1u << kWindowBits;
const uint kBrickCells = 64u; // 4 x 4 x 4, x fastest.

const uint kAtlasRowBricks = 32u;

// The occupancy grid: nested cascades of bits around the eye.
const uint kOccupancyCascades = 6u;
const uint kOccupancySide = 128u;
const uint kOccupancyWordsPerCascade = kOccupancySide * kOccupancySide * kOccupancySide / 32u;

const uint kPageWords = 64u; // Size of a page of a brick's candidates.

// Maximum number of candidates of one brick. Past it, lights merge into aggregate emitters.
const uint kMaxBrickCandidates = 1u << 14;

const uint kMaskBits = 32u; // Candidates per word of a cell's hit mask.

// A kernel with a workgroup for each brick is dispatched in rows of this many.
const uint kGroupRow = 64u;

const uint kMarkerRows = 8u;       // Height of the column of pixels that one thread marks.
const uint kDilationThreads = 16u; // Threads per brick in dilate_marks.comp.
const uint kPairThreads = 256u;
const uint kMaxLightsPerGroup = 2048u;
const uint kCellThreads = 64u;    // Workgroup size of the kernels that have one thread per cell.
const uint kSampleTileSide = 32u; // Pixels per side of a workgroup's tile in collect_samples.comp.
const uint kRayTileSide = 4u;     // Pixels per side of each of a workgroup's tiles in trace_pixels.comp.

struct ClipmapInfo {
    View view;
    MYRIAD_ARRAY(vec4, grids, kGrids); // A position's cell coordinate is position * w + xyz.
    MYRIAD_ARRAY(vec4, frustum, 4);    // The side planes, facing inwards, for offsets from the eye.

    float levelsPerMetre;  // 1 / the distance where level 0 ends.
    float finestCell;      // Metres.
    float cellPerDistance; // Upper bound of cell size / distance, for all but the finest cells.
    float roundingMetres;  // Maximum difference between two shaders' positions for one point.

    uint slots;
    uint slotBits; // The brick table has 2^slotBits slots, followed by those of the fallback grids.
    uint fallbackSlotBits;
    uint maxLights;

    uint pairCapacity;
    uint referenceCapacity;
    uint denseLevel;    // Larger cells would hold too many lights, so this level and the later ones
    uint refinedLevels; // extend 2^refinedLevels times as far.

    uint lightsPerGroup; // In the pairing kernel.
    uint pairGroups;
    uint budget; // Maximum total length of all lists. 0 selects `budgetPerCell`.
    uint budgetPerCell;

    uint cellDispatches;    // Number of dispatches that share the per-cell work, so that each submission is short.
    uint pageBits;          // There are 2^pageBits overflow pages, besides each slot's first page.
    uint occupancyCascades; // Cascades of the occupancy grid, or 0 if there are too few lights to benefit.
    uint lastFullCascade;   // Cascades up to this one are also filled where a finer one overlaps them.

    float occupancyVoxelsPerMetre; // Resolution of the finest cascade.
    float typicalRangeVoxels;      // Minimum dilation of every cascade, in voxels of the finest.
    uint recordCapacity;           // Words for all bricks' records.
    uint maxPairedRecordWords;     // The part of them that paired lights may take. The rest is for aggregate emitters.

    uvec2 sampleTiles; // Workgroup counts of collect_samples.comp.
    uint shadowRays;   // Maximum number of partial lights per cell, or 0 without shadows.
    uint maxOverlap;   // Lights merge once a brick has more candidates than this that are wider than its cells.

    vec3 treeCentre; // Of the light tree's root cube, in whole units from the pool's origin.
    float treeUnitsPerMetre;
    uint treeSlotBits;    // The light tree has 2^treeSlotBits slots after its roots.
    uint treeLightGroups; // Workgroup count of its kernels that read every light.
    uint aggregateTable;  // Index of the group of the reference buffer where the aggregate emitters start.
    uint padding;
};

struct Brick {
    uint key;    // The grid and the brick's position in its window, or 0 in a free slot.
    uint layers; // Four bits per axis, for the layers of cells that have a mark.
    uvec2 marks;
};

// Indirect dispatch arguments. All but `bricks` are zero unless the frame needs their kernels. They have a separate
// buffer, since a barrier for indirect arguments costs three times as much as another.
struct DispatchArguments {
    uvec4 bricks;
    uvec4 pairAgain;
    uvec4 treeLights;
    uvec4 treeNodes;
    uvec4 treeBricks;
    uvec4 sampleTiles;
    uvec4 cells;
    uvec4 sampleRays;
};

// Bits of ClipmapCounters::overflows.
const uint kFirstPairingOverflowed = 1u;  // Dense lights go to the light tree.
const uint kSecondPairingOverflowed = 2u; // All lights go to the light tree.

const uint kHistogramBins = 1024u;
const uint kBrickRowBits = 13u;

struct ClipmapCounters {
    uint bricks;
    uint usedGrids; // A bit for each grid.
    uint pairs;
    uint pairedRecordWords; // The size that the records of those pairs will have.

    uint overflows;
    uint cells;
    uint mergesCells; // 1 if memory is insufficient, so that each brick is treated as one cell.
    uint recordWords; // Allocated so far.

    uint uncutReferences;
    uint maxListLength;
    uint foldedReferences;
    uint treeDepth;

    uint treeLights;
    uint leafLinks; // Allocated so far.
    uint padding0;
    uint padding1;
};

struct ClipmapState {
    ClipmapCounters counters;
    MYRIAD_ARRAY(uint, listLengthHistogram, kHistogramBins);
    MYRIAD_ARRAY(uint, nodeSketches, kSketchWords);
    MYRIAD_ARRAY(uint, brickRows, 1u << kBrickRowBits);
};

// Words per slot at the start of the record buffer. records.glsl describes them.
const uint kBrickTableWords = 5u;

struct ListTotals {
    uint references;
    uint maxLength;
    uint padding0;
    uint padding1;
};

MYRIAD_SHARED_END
#endif
