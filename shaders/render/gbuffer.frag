#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the G-buffer for the compute shading pass, where no visibility buffer is used.
#include "surface_texel.glsl"

layout(constant_id = 2) const uint kAlphaTested = 0u;

layout(location = 0) out uvec4 surface;
#if defined(WITH_EXTRAS)
layout(location = 1) out uvec4 extras;
#endif

void main() {
    vec4 baseColor = sampleBaseColor();
    SurfaceTexel texel = sampleSurfaceTexel(baseColor.rgb);
    if (kAlphaTested != 0u && baseColor.a < draw.alphaCutoff)
        discard;
    surface = packSurface(texel);
#if defined(WITH_EXTRAS)
    extras = packExtras(texel);
#endif
}
