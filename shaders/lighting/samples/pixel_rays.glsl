// Chooses the lights that are traced from one surface point. The masks have the bits of a shadow mask.
#ifndef MYRIAD_SAMPLES_PIXEL_RAYS_GLSL
#define MYRIAD_SAMPLES_PIXEL_RAYS_GLSL
#include "../list/light_list.glsl"
#include "light_volume.glsl"
#include "surface_info.glsl"
#include "surface_sample.glsl"

// Returns the directional lights, and the partial lights of `list` that reach `position`.
uint findPendingLights(LightList list, vec3 position) {
    uint pending = ~getLowBits(kMaxShadowRays - surfaceInfo.directionalCount);
    uint partialCount =
        list.count > 0u ? unpackSummary(references[list.firstGroup - kSummaryOffset].w).partialCount : 0u;
    for (uint i = 0u; i < partialCount; ++i) {
        uint reference = referenceAt(list, i);
        pending |= uint(isWithinLight(loadSphere(reference, true), loadEmission(reference, true), position)) << i;
    }
    return pending;
}

// Returns what getShadowRayDirection does, for the light of `bit`.
vec4 getLightDirection(LightList list, uint bit, vec3 position) {
    uint directionalIndex = kMaxShadowRays - 1u - bit;
    if (directionalIndex < surfaceInfo.directionalCount)
        return vec4(surfaceInfo.directionalLights[directionalIndex].toLight,
                    surfaceInfo.directionalLights[directionalIndex].castsShadows != 0u ? kMaxMetres : -1.0);
    return getShadowRayDirection(referenceAt(list, bit), position);
}

// Returns the lights of `pending` that need a ray. The others are behind the surface.
uint findFacingLights(LightList list, SurfaceSample point, uint pending) {
    // A normal from a depth buffer is inexact, so a light slightly behind it still gets a ray.
    const float kMinCosine = -0.2;
    uint facing = 0u;
    for (; pending != 0u; pending &= pending - 1u)
        if (dot(getLightDirection(list, uint(findLSB(pending)), point.position).xyz, point.normal) > kMinCosine)
            facing |= pending & -pending;
    return facing;
}

#endif
