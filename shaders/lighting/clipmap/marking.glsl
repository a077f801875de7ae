// Marks cells, and adds their bricks to the table.
#ifndef MYRIAD_CLIPMAP_MARKING_GLSL
#define MYRIAD_CLIPMAP_MARKING_GLSL
#include "cells.glsl"
#include "state.glsl"

layout(std430) buffer Bricks {
    Brick bricks[];
};
layout(std430) buffer CellSlabs {
    uint cellSlabs[];
};

void appendToBrickList(uint slot, uint key) {
    atomicOr(counters.usedGrids, 1u << unpackKeyGrid(key));
    atomicOr(brickRows[hashBrickRow(key)], 1u << key % 32u);
    brickSlots[atomicAdd(counters.bricks, 1u)] = slot;
}

uint insertBrick(uint key) {
    for (Probe probe = beginProbe(key, unpackKeyGrid(key) >= kLevels); probe.remaining > 0u; advanceProbe(probe)) {
        // The brick nearly always exists already. A stale load can only show a free slot, which the atomic resolves.
        uint slot = getProbeSlot(probe);
        uint storedKey = bricks[slot].key;
        if (storedKey == 0u)
            storedKey = atomicCompSwap(bricks[slot].key, 0u, key);
        if (storedKey == 0u)
            appendToBrickList(slot, key);
        if (storedKey == 0u || storedKey == key)
            return slot;
    }
    return kNoSlot;
}

bool tryMarkCell(uint grid, uvec3 cell, uint slabs) {
    uint slot = insertBrick(packBrickKey(grid, cell / 4u));
    if (slot == kNoSlot)
        return false;
    uint index = getIndexInBrick(cell);
    uint storedSlabs = cellSlabs[slot * kBrickCells + index];
    if ((storedSlabs | slabs) != storedSlabs)
        atomicOr(cellSlabs[slot * kBrickCells + index], slabs);
    if (storedSlabs == 0u) {
        uvec3 layers = uvec3(1, 1 << 4, 1 << 8) << cell % 4u;
        atomicOr(bricks[slot].layers, layers.x | layers.y | layers.z);
        if (index < 32u)
            atomicOr(bricks[slot].marks.x, 1u << index);
        else
            atomicOr(bricks[slot].marks.y, 1u << (index - 32u));
    }
    return true;
}

// If the level's brick cannot be inserted, the fallback cells that overlap `cell` are marked entirely instead.
void markCell(uint level, uvec3 cell, uint slabs) {
    if (tryMarkCell(level, cell, slabs))
        return;
    uint fallbackGrid = getFallbackGrid(level);
    float scale = getCellsPerMetre(fallbackGrid) / getCellsPerMetre(level);
    vec3 centre = (vec3(cell) + 0.5 - clipmap.grids[level].xyz) * scale + clipmap.grids[fallbackGrid].xyz;
    uvec3 first = uvec3(centre - scale);
    uvec3 last = uvec3(centre + scale);
    for (uint z = first.z; z <= last.z; ++z)
        for (uint y = first.y; y <= last.y; ++y)
            for (uint x = first.x; x <= last.x; ++x)
                tryMarkCell(fallbackGrid, uvec3(x, y, z), packSlabWord(uvec3(0), uvec3(kSlabs - 1u)));
}

// Marks the part of each cell that lies in the box from `low` to `high`, in the cell coordinates of `level`. Cells
// within `margin` of the box are marked too, in their nearest slabs.
void markBox(uint level, vec3 low, vec3 high, float margin) {
    for (uint z = uint(low.z - margin); z <= uint(high.z + margin); ++z) {
        for (uint y = uint(low.y - margin); y <= uint(high.y + margin); ++y) {
            for (uint x = uint(low.x - margin); x <= uint(high.x + margin); ++x) {
                vec3 corner = vec3(x, y, z);
                markCell(level, uvec3(x, y, z),
                         packSlabWord(getSlabIndices(low - corner), getSlabIndices(high - corner)));
            }
        }
    }
}

const uint kCoordinateBits = kWindowBits + 2u;
const uint kFractionBits = 23u - kCoordinateBits;

// Returns a position's cell coordinates in fixed point. A float from 2,048 to 4,096 holds that with no conversion.
uvec3 computeFixedCoordinate(uint level, vec3 position) {
    return floatBitsToUint(getCellCoordinate(level, position) + float(1u << kCoordinateBits)) & 0x7FFFFFu;
}

// Returns the first and last level that a shader might select for a point at a distance from the eye in [minDistance,
// maxDistance].
uvec2 getLevelRange(float minDistance, float maxDistance) {
    return uvec2(selectClipmapLevel(minDistance * 0.9999 - clipmap.roundingMetres),
                 selectClipmapLevel(maxDistance * 1.0001 + clipmap.roundingMetres));
}

// The bounds of points that share a cell, and their levels.
struct Patch {
    vec3 low;
    vec3 high;
    uvec2 levels;
};

// Returns the patch of a single point at `offset` from the eye.
Patch patchAt(vec3 offset) {
    return Patch(clipmap.view.eye + offset, clipmap.view.eye + offset, getLevelRange(length(offset), length(offset)));
}

// Marks the cells that contain `points`. A point near a border marks both sides of it.
void markPatch(Patch points) {
    for (uint level = points.levels.x; level <= points.levels.y; ++level) {
        // Rounded as in mark_depth.comp, so that a point marks the same slabs on either code path.
        vec3 low = vec3(computeFixedCoordinate(level, points.low)) / float(1u << kFractionBits);
        vec3 high = vec3(computeFixedCoordinate(level, points.high)) / float(1u << kFractionBits);
        if (isInWindow(getCellCoordinate(level, points.low)))
            markBox(level, low, high, getMarkTolerance(level));
    }
}

#endif
