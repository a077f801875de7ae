// Without bindless textures, a dispatch can sample one material's maps. So each material with maps has a bin, and all
// others share bin 0. The tiles that contain a bin are in the list of that bin's index modulo the number of lists.
#ifndef MYRIAD_MATERIAL_TILES_GLSL
#define MYRIAD_MATERIAL_TILES_GLSL
#include "../../gpu_scene/instances.glsl"
#include "../frame.glsl"
#include "types.h"
layout(local_size_x = kMaterialTileSide, local_size_y = kMaterialTileSide) in;

uniform sampler2D depthBuffer;
uniform usampler2D visibilityBuffer;
layout(std430) restrict readonly buffer MaterialBins {
    uint materialBins[];
};

const uint kNoBin = 0xFFFFFFFFu;

// Returns kNoBin outside the image and for the background.
uint findBin(ivec2 pixel) {
    if (any(greaterThanEqual(pixel, textureSize(depthBuffer, 0))) || texelFetch(depthBuffer, pixel, 0).x <= 0.0)
        return kNoBin;
    uvec2 primitiveId = texelFetch(visibilityBuffer, pixel, 0).xy;
    return primitiveId.y == kNoPrimitive ? 0u : materialBins[loadInstanceMaterial(frame.space, primitiveId.x)];
}

#endif
