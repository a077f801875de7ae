// Computes the radiance that a surface reflects to the eye from the clipmap's lights:
//
//     LightList list = findPixelLights(ivec2(gl_FragCoord.xy), position);
//     SplitFold fold = foldAt(list, position, normal);
//     Surface surface = makeSurface(...);
//     vec3 radiance = shadeFolded(fold, surface);
//     addListedLights(radiance, list, surface);
//
// In this order, and with one accumulator, the code fits Intel's registers in SIMD16. The overloads without a `list`
// parameter call findLights.
#ifndef MYRIAD_CLIPMAP_SHADE_GLSL
#define MYRIAD_CLIPMAP_SHADE_GLSL
#include "shade_cell.glsl"

SplitFold foldAt(vec3 position, vec3 normal) {
    return foldAt(findLights(position), position, normal);
}

void addListedLights(inout vec3 radiance, Surface surface) {
    addListedLights(radiance, findLights(surface.position), surface);
}

#endif
