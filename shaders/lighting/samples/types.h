#ifndef MYRIAD_SAMPLES_TYPES_H
#define MYRIAD_SAMPLES_TYPES_H
#include "../light_types.h"
#include "../view_types.h"
MYRIAD_SHARED_BEGIN

// The results of findOccluder that identify no triangle.
const uint kNoOccluder = 0xFFFFFFFFu;
const uint kUnknownOccluder = 0xFFFFFFFEu;

// Converts positions to the space of the structure that shadow rays traverse.
struct RaySpace {
    vec3 poolOrigin; // The light pool's origin, in that space.
    float unitsPerMetre;
};

// What the kernels that read the depth buffer know about it, and about shadows.
struct SurfaceInfo {
    View view;
    RaySpace raySpace;
    float pixelMetres; // A pixel's width at a distance of one metre, or anywhere in an orthographic view.
    uint hasDepth;
    uint hasNormals;
    uint directionalCount;
    MYRIAD_ARRAY(DirectionalLight, directionalLights, kMaxDirectionalLights);
};

MYRIAD_SHARED_END
#endif
