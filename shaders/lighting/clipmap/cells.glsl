// Bit masks of a brick's 64 cells, and the one-word encoding of a cell's visible bounds.
#ifndef MYRIAD_CLIPMAP_CELLS_GLSL
#define MYRIAD_CLIPMAP_CELLS_GLSL
#include "../culling.glsl"
#include "grid.glsl"

// A cell is cut into eight slabs on each axis, and its word has a bit for each slab that holds a visible point. The
// words of many points merge by OR, in any order, and the outermost bits give their bounds.
const uint kSlabBits = 3u;
const uint kSlabs = 1u << kSlabBits;

// Returns the margin in cells by which marks are dilated, since a shader that looks up a point may round it
// differently.
float getMarkTolerance(uint grid) {
    return 1.0 / 512.0 + clipmap.roundingMetres * getCellsPerMetre(grid);
}

uvec3 getSlabIndices(vec3 inCell) {
    return uvec3(clamp(inCell * float(kSlabs), 0.0, float(kSlabs - 1u)));
}

uint packSlabWord(uvec3 first, uvec3 last) {
    uvec3 bits = (uvec3(2) << last) - (uvec3(1) << first);
    return bits.x | bits.y << kSlabs | bits.z << (2u * kSlabs);
}

uint packSlabWord(uvec3 slabs) {
    uvec3 bits = uvec3(1, 1u << kSlabs, 1u << 2u * kSlabs) << slabs;
    return bits.x | bits.y | bits.z;
}

// Returns the box from the lowest to the highest set bit on each axis. `word` has `width` bits per axis.
Box getBitBounds(uint word, uint width) {
    uvec3 bits = uvec3(word, word >> width, word >> (2u * width)) % (1u << width);
    return makeBoxFromCorners(vec3(findLSB(bits)), vec3(findMSB(bits) + 1));
}

// Returns the bounds of a cell's visible points, in its brick's coordinates.
Box getVisibleBox(uint grid, uint cell, uint word) {
    Box slabs = getBitBounds(word, kSlabs);
    return Box(vec3(getCellInBrick(cell)) + slabs.centre / float(kSlabs),
               slabs.halfSize / float(kSlabs) + getMarkTolerance(grid));
}

// Returns the bounds of the marked cells of `brick`.
Box getMarkedBox(Brick brick) {
    return getBitBounds(brick.layers, 4u);
}

// Converts `range` to cells of `grid`, with a small margin for rounding errors.
float convertRangeToCells(uint grid, float range) {
    return range * getCellsPerMetre(grid) * 1.000001 + 1.0 / 1024.0;
}

// Transforms `sphere` to cell units, relative to the corner of the brick with `key`.
vec4 transformSphereToBrick(vec4 sphere, uint key) {
    uint grid = unpackKeyGrid(key);
    return vec4(getCellCoordinate(grid, sphere.xyz) - vec3(4u * unpackKeyBrick(key)),
                convertRangeToCells(grid, sphere.w));
}

// Returns the mask of a brick's cells that the bounding box of `sphere` overlaps.
uvec2 getOverlappedCells(vec4 sphere) {
    uvec3 first = uvec3(clamp(sphere.xyz - sphere.w, 0.0, 4.0));
    uvec3 end = uvec3(clamp(sphere.xyz + sphere.w + 1.0, 0.0, 4.0));
    uint row = (1u << end.x) - (1u << first.x);
    uint slice = row * 0x1111u & ((1u << 4u * end.y) - (1u << 4u * first.y));
    uvec4 slices = slice * (uvec4((1u << end.z) - (1u << first.z)) >> uvec4(0, 1, 2, 3) & 1u);
    return slices.xz | slices.yw << 16;
}

bool hasAnyCell(uvec2 cells) {
    return (cells.x | cells.y) != 0u;
}

uvec2 getCellMask(uint cell) {
    return cell < 32u ? uvec2(1u << cell, 0) : uvec2(0, 1u << (cell - 32u));
}

uint countCells(uvec2 cells) {
    return uint(bitCount(cells.x) + bitCount(cells.y));
}

// Returns the rank of `cell`: the number of set bits of `cells` below it.
uint getCellRank(uvec2 cells, uint cell) {
    return countCells(cells & (cell < 32u ? uvec2((1u << cell) - 1u, 0) : uvec2(~0u, (1u << (cell - 32u)) - 1u)));
}

uint findCellByRank(uvec2 cells, uint rank) {
    uint cell = 0u;
    for (uint stride = kBrickCells / 2u; stride > 0u; stride /= 2u)
        cell += getCellRank(cells, cell + stride) <= rank ? stride : 0u;
    return cell;
}

#endif
