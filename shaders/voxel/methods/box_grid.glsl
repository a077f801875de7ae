// Stackless traversal: every empty cell stores an enclosing empty box, which the ray skips in one step. The idea is
// from NAADF (TU Wien, 2026). engine/voxel/methods/box_grid.h describes the layout.
#ifndef MYRIAD_BOX_GRID_GLSL
#define MYRIAD_BOX_GRID_GLSL
#include "../pool.glsl"
#include "../ray.glsl"

WORD_POOL(voxelCells, 100)
WORD_POOL(voxelPatterns, 101)

layout(constant_id = 106) const uint kBlocksHaveRuns = 1u; // 0 if the pattern indices need the run bits.

// Returns the box in the `word` of an empty chunk or block. The word holds two octants; the high half is for -x rays.
uint extractOctantBox(uint word, TraversalState state) {
    return word >> maskMirroredAxes(state, uvec3(16)).x;
}

// Returns the box of an empty voxel, relative to its block's corner. `faces` is its pattern entry, and `block` the
// block's word. On each axis where the box touches the block's face, it extends through the block's run.
uint computeVoxelBox(uint faces, uint block, TraversalState state) {
    uvec3 negativeMasks = maskMirroredAxes(state, uvec3(0x003, 0x030, 0x300));
    uint negativeMask = negativeMasks.x | negativeMasks.y | negativeMasks.z;
    uint box = (faces >> 2 & negativeMask | faces & ~negativeMask) & 0x333u;
    uint atFace = box & box >> 1 & 0x111u;
    uint runInVoxels = block * (4u - negativeMasks.x); // Shifts this octant's bits to the top of each 4-bit field.
    return box | atFace * 0xCu & runInVoxels * kBlocksHaveRuns;
}

// Equivalent to getDenseCellIndex(voxel, 4u), with a single shift.
uint getChunkIndex(uvec3 voxel) {
    uvec3 counts = getCellCounts(4u);
    voxel &= ~15u;
    return voxel.x + voxel.y * counts.x + voxel.z * (counts.x * counts.y) >> 4;
}

// Packs a voxel's coordinates in its chunk, in an order that lets one multiplication gather two bits per axis into the
// bit index of getCellBit.
uint packInChunk(uvec3 voxel) {
    voxel &= 15u;
    return voxel.y + voxel.x * 16u + voxel.z * 256u;
}

uint getBlockBit(uint inChunk) {
    return (inChunk & 0xCCCu) * (65u << 20) >> 26;
}

uint getVoxelBit(uint inChunk) {
    return (inChunk & 0x333u) * (65u << 22) >> 26;
}

bool findVoxel(inout TraversalState state) {
    uvec3 counts = getCellCounts(4u);
    // Each octant reads one of four planes, in which a chunk's word points to the same plane of its table.
    uint plane = getOctantIndex(state) / 2u * (counts.x * counts.y * counts.z);
    bool found = false;
    while (true) {
        uint word = voxelCells(plane + getChunkIndex(getCurrentVoxel(state)));
        uint box = extractOctantBox(word, state);
        uint side = 16u; // The size of the box's first cell, in voxels.
        uint unit = 16u; // The unit of the box's lengths, in voxels.
        if (word < kBoxFlag) {
            uint inChunk = packInChunk(getCurrentVoxel(state));
            word = voxelCells(word + getBlockBit(inChunk));
            box = extractOctantBox(word, state);
            side = unit = 4u;
            if (word < kBoxFlag) {
                uint pattern = (word >> kBlocksHaveRuns * kRunBits) * kPatternWords;
                uint faces = voxelPatterns(pattern + getVoxelBit(inChunk) / 2u) >> (inChunk & 16u);
                found = (faces & kPatternSolid) != 0u;
                if (found)
                    break;
                box = computeVoxelBox(faces, word, state);
                unit = 1u;
            }
        }
        uvec3 lengths = (uvec3(box) >> uvec3(0, 4, 8) & 15u) + 1u;
        if (!skipBox(state, (state.cell & -side) + lengths * unit))
            break;
    }
    return found;
}

#endif
