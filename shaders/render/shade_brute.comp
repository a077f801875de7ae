#version 450
#extension GL_GOOGLE_include_directive : require
#include "brute_lights.glsl"
#include "shade_pass.glsl"

layout(constant_id = 11) const uint kTileLights = 0u; // Brute force has no light lists to load into shared memory.

void prepareTile(bool hasSurface, vec3 position) {}
