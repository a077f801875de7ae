// Equirectangular mapping, with +Y at the top of the image and -Z at its centre.
#ifndef MYRIAD_PANORAMA_GLSL
#define MYRIAD_PANORAMA_GLSL
#include "light.glsl"

vec2 directionToPanoramaUv(vec3 direction) {
    return vec2(atan(direction.x, 1e-12 - direction.z) / (2.0 * kPi) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / kPi);
}

vec3 panoramaUvToDirection(vec2 uv) {
    vec2 angles = vec2(2.0 * uv.x - 1.0, uv.y) * kPi;
    return vec3(sin(angles.x) * sin(angles.y), cos(angles.y), -cos(angles.x) * sin(angles.y));
}

#endif
