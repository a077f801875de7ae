// Computes the light that arrives at a point from one light of the pool.
#ifndef MYRIAD_SHADE_LIGHT_GLSL
#define MYRIAD_SHADE_LIGHT_GLSL
#include "light_pool.glsl"

struct Incidence {
    vec3 toLight; // A unit vector.
    vec3 illuminance;
};

// An early test on the light's sphere alone, which most listed lights fail. Returns 1 if `position` is in range and
// the light is in front of `vertexNormal`, and 0 otherwise. Sign bits are cheaper than comparisons.
uint computeMayIlluminateBit(vec4 sphere, vec3 position, vec3 vertexNormal) {
    vec3 outward = position - sphere.xyz;
    float rangeExcess = outward.x * outward.x + (outward.y * outward.y + (outward.z * outward.z - sphere.w * sphere.w));
    float planeDistance =
        outward.x * vertexNormal.x + (outward.y * vertexNormal.y + (outward.z * vertexNormal.z + 1e-30));
    return (floatBitsToUint(rangeExcess) & floatBitsToUint(planeDistance)) >> 31;
}

bool mayIlluminate(vec4 sphere, vec3 position, vec3 vertexNormal) {
    return computeMayIlluminateBit(sphere, position, vertexNormal) != 0u;
}

// Returns the incidence at `position` of the light with `sphere` and `emission`. The falloff is clamped within the
// squared distance `minDistanceSquared`.
Incidence computeIncidence(vec4 sphere, uvec4 emission, vec3 position, float minDistanceSquared) {
    vec3 toLight = sphere.xyz - position;
    float distanceSquared = toLight.x * toLight.x + (toLight.y * toLight.y + (toLight.z * toLight.z + 1e-30));
    toLight *= inversesqrt(distanceSquared);
    float falloffDistanceSquared =
        minDistanceSquared > 0.0 ? max(distanceSquared, minDistanceSquared) : distanceSquared;
    float strength =
        falloff(falloffDistanceSquared, pool.emitterRadiusSquared) * window(distanceSquared, sphere.w * sphere.w);
    if (isSpot(emission))
        strength *= computeConeFactor(emission, -toLight);
    return Incidence(toLight, unpackMantissas(emission) * (unpackIntensityScale(emission) * strength));
}

// Returns the direction and the unshadowed illuminance at `position` of the light with the index `light`.
Incidence incidenceFrom(uint light, vec3 position) {
    return computeIncidence(lightSpheres[light], lightEmissions[light], position, 0.0);
}

#endif
