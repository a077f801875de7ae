// Finds the cell that contains a position.
#ifndef MYRIAD_CLIPMAP_FIND_CELL_GLSL
#define MYRIAD_CLIPMAP_FIND_CELL_GLSL
#include "bricks.glsl"

uniform usampler3D clusterAtlas;

struct FoundCell {
    uint listWord; // 0 if the position was not marked.
    uint grid;
    vec3 coordinate; // The position in that grid, in cells.
};

// `position` is relative to the pool's origin.
FoundCell findCell(vec3 position) {
    uint level = selectClipmapLevel(distance(position, clipmap.view.eye));
    FoundCell cell = FoundCell(0u, level, getCellCoordinate(level, position));
    if (!isInWindow(cell.coordinate))
        return cell;

    bool isProbeExhausted;
    uint slot = findBrick(packBrickKey(level, uvec3(cell.coordinate) / 4u), false, isProbeExhausted);
    if (isProbeExhausted) {
        cell.grid = getFallbackGrid(level);
        cell.coordinate = getCellCoordinate(cell.grid, position);
        slot = findBrick(packBrickKey(cell.grid, uvec3(cell.coordinate) / 4u), true, isProbeExhausted);
    }
    if (slot != kNoSlot)
        cell.listWord = texelFetch(clusterAtlas, getAtlasTexel(slot, uvec3(cell.coordinate)), 0).x;
    return cell;
}

#endif
