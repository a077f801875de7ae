#version 450
#extension GL_GOOGLE_include_directive : require
// Deferred and voxel shading from the baseline's lists.
#include "frustum_lights.glsl"
#include "render/shade_pass.glsl"

layout(constant_id = 11) const uint kTileLights = 0u; // Unused: the baseline does not cache lights per tile.

uvec2 getCurrentPixel() {
    return uvec2(pixel);
}

void prepareTile(bool hasSurface, vec3 position) {}
