#ifndef MYRIAD_SAMPLES_LIGHT_REACH_GLSL
#define MYRIAD_SAMPLES_LIGHT_REACH_GLSL
#include "../light.glsl"

// Returns whether `position` is within the range and the cone of the light with `sphere` and `emission`.
bool isWithinLight(vec4 sphere, uvec4 emission, vec3 position) {
    vec3 outward = position - sphere.xyz;
    float distanceSquared = dot(outward, outward) + 1e-30;
    return distanceSquared < sphere.w * sphere.w &&
           (!isSpot(emission) || computeConeFactor(emission, outward * inversesqrt(distanceSquared)) > 0.0);
}

#endif
