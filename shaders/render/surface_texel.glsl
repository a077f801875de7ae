// Samples everything that the G-buffer holds of a surface.
#ifndef MYRIAD_SURFACE_TEXEL_GLSL
#define MYRIAD_SURFACE_TEXEL_GLSL
#include "gbuffer.glsl"
#include "material.glsl"

SurfaceTexel sampleSurfaceTexel(vec3 baseColor) {
    SurfaceTexel texel;
    sampleNormals(texel.vertexNormal, texel.normal);
    texel.material = sampleMaterial(baseColor);
    texel.occlusion = sampleOcclusion();
    texel.emission = sampleEmission();
    texel.unlit = draw.unlit != 0u;
    return texel;
}

#endif
