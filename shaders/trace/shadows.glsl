#ifndef MYRIAD_TRACE_SHADOWS_GLSL
#define MYRIAD_TRACE_SHADOWS_GLSL
#include "path_state.glsl"
#include "rays.glsl"

// Returns the radiance that `shadow` transmits. BSDF sampling cannot hit a punctual light behind a window, so its
// shadow rays pass through smooth thin-walled glass, which does not refract them.
vec3 traceShadowRay(ShadowRay shadow) {
    const int kMaxThinWalledLayers = 16;
    if (kHasThinGlass == 0u)
        return isBlocked(shadow.ray) ? vec3(0) : shadow.light;
    for (int layer = 0; layer <= kMaxThinWalledLayers && shadow.light != vec3(0); ++layer) {
        float distance;
        Hit hit = traverseBvh(shadow.ray, shadow.isPunctual ? kClosestHitQuery : kAnyHitQuery, distance);
        if (hit.triangle == kNone)
            return shadow.light;
        SurfacePoint point = pointOf(hit);
        MaterialSample glass = sampleMaterialAt(point, mat2x4(0));
        if (!shadow.isPunctual || glass.ior > 0.0 || glass.material.roughness >= kMinRoughness)
            break;
        shadow.light *=
            transmittance(makeSurface(vec3(0), glass.normal, glass.normal, shadow.ray.direction, glass.material));
        shadow.ray.origin = leaving(point, shadow.ray.direction);
        shadow.ray.limit -= distance;
    }
    return vec3(0);
}

#endif
