// Light visibility for pixel.glsl. The shader variant selects no shadows, or rays from lighting/shadows/occlusion.glsl.
// An assignment that defines SHADOW_MASK has traced the shadow rays before shading, so none is traced here.
#ifndef MYRIAD_RENDER_SHADOWS_GLSL
#define MYRIAD_RENDER_SHADOWS_GLSL
#include "../lighting/brdf.glsl"
#include "frame.glsl"

#if defined(NO_SHADOWS) || defined(SHADOW_MASK)

bool castsShadows() {
    return false;
}

float visibility(Surface surface, vec3 toLight, float distance) {
    return 1.0;
}

#else
#include "../lighting/shadows/occlusion.glsl"

bool castsShadows() {
    return true;
}

float visibility(Surface surface, vec3 toLight, float distance) {
    vec4 origin = offsetRayOrigin(frame.raySpace, frame.view, frame.pixelMetres,
                                  SurfaceSample(surface.position, surface.vertexNormal));
    return traceShadowRay(frame.raySpace, frame.view, frame.pixelMetres, origin, toLight, distance) == kNoOccluder
               ? 1.0
               : 0.0;
}

#endif
#endif
