// Writes the atlas, which has a list word for each cell of each brick.
#ifndef MYRIAD_CLIPMAP_ATLAS_STORE_GLSL
#define MYRIAD_CLIPMAP_ATLAS_STORE_GLSL
#include "grid.glsl"

layout(r32ui) writeonly uniform uimage3D clusterAtlas;

// `atlasIndex` is the brick's slot times kBrickCells, plus the cell's index in the brick.
void storeListWord(uint atlasIndex, uint listWord) {
    imageStore(clusterAtlas, getAtlasTexel(atlasIndex / kBrickCells, getCellInBrick(atlasIndex % kBrickCells)),
               uvec4(listWord));
}

#endif
