// Maps a pixel's surface to its cluster.
#ifndef MYRIAD_BASELINE_CLUSTERS_GLSL
#define MYRIAD_BASELINE_CLUSTERS_GLSL
#include "types.h"

layout(std140) uniform Frustum {
    FrustumInfo frustum;
};

bool isPerspective() {
    return frustum.view.perspective != 0.0;
}

float getViewDepth(vec3 offset) {
    return -dot(offset, frustum.view.backward);
}

uint getSliceIndex(float viewDepth) {
    float sliceCoordinate = isPerspective() ? log2(max(viewDepth, 1e-30)) : viewDepth;
    return uint(clamp(sliceCoordinate * frustum.sliceScale + frustum.sliceBias, 0.0, float(frustum.slices - 1u)));
}

// Returns the maximum difference between two shaders' positions for one point at `eyeDistance`.
float getPositionTolerance(float eyeDistance) {
    return 1e-5 * eyeDistance + frustum.roundingMetres;
}

uint getClusterIndex(uvec2 pixel, uint slice) {
    uvec2 tile = pixel >> frustum.tileBits;
    return (slice * frustum.tiles.y + tile.y) * frustum.tiles.x + tile.x;
}

#endif
