#version 450
#extension GL_GOOGLE_include_directive : require
#include "../lighting/clipmap/tile.glsl"

#include "clipmap_lights.glsl"
#include "shade_pass.glsl"

LightList findShadedLights(vec3 position) {
    return findPixelLights(pixel, position);
}

void prepareTile(bool hasSurface, vec3 position) {
    if (kShow == kShowColor && kTileLights != 0u)
        loadTile(hasSurface, position, gl_WorkGroupSize.x * gl_WorkGroupSize.y);
}
