// The constants and uniforms shared by all PathTracer kernels.
#ifndef MYRIAD_PATH_FRAME_GLSL
#define MYRIAD_PATH_FRAME_GLSL
#include "path_types.h"

layout(constant_id = 20) const uint kHasPanorama = 0u;
layout(constant_id = 21) const uint kHasPunctualLights = 0u;
layout(constant_id = 22) const uint kHasLens = 0u;
layout(constant_id = 23) const uint kFiltersMaps = 0u; // Set for the point filter, whose samples all hit one point.

layout(std140) uniform PathUniforms {
    PathFrame pathFrame;
    SampleBatch
        batch; // Not push constants: lavapipe 22 crashes on inlining those into a large shader with uniform blocks.
};

// Returns the coordinates of the pixel at `index` in the current band. Indices are in tile-major order.
uvec2 getBandPixel(uint index) {
    uint tile = index / kPathGroup;
    uvec2 inTile = uvec2(index, index / kTileSide) % kTileSide;
    return uvec2(tile % batch.tilesPerRow, tile / batch.tilesPerRow) * kTileSide + inTile + uvec2(0, batch.firstRow);
}

#endif
