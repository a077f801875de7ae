// The light model and a light's 32-byte encoding. Culling reads only the first half, so each half has its own buffer:
//
//   sphere    vec4    position, range           a range that is not above 0 disables the light
//   emission  uvec4   xy  intensity, RGB19E7
//                     z   direction, octahedral, 2 x snorm16, whose lowest bit is kNoShadowsBit
//                     w   sin(inner / 2) and sin(outer / 2), 2 x unorm16, which is finest for narrow cones
#ifndef MYRIAD_LIGHT_GLSL
#define MYRIAD_LIGHT_GLSL
#include "light_types.h"

const float kPi = 3.14159265358979;
const float kMaxMetres = 1e15; // Its square, and sums of squares, stay finite.
const uint kNoCone = 0xFFFFFFFFu;

// A cone's angles are stored as versines (1 - cos), which keeps narrow ones precise.
struct Cone {
    vec3 axis;
    float innerVersine;
    float outerVersine;
};

float getMaxComponent(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// Packs `rgb` into three 19-bit mantissas with a shared 7-bit exponent: a channel is mantissa * 2^(exponent - 83).
uvec2 packRgb19e7(vec3 rgb) {
    rgb = clamp(rgb, 0.0, exp2(62.0));
    uint exponent = max(floatBitsToUint(getMaxComponent(rgb)) >> 23, 62u) - 62u;
    uvec3 mantissa = min(uvec3(rgb * uintBitsToFloat((210u - exponent) << 23) + 0.5), 0x7FFFFu);
    return uvec2(mantissa.r | mantissa.g << 19, mantissa.g >> 13 | mantissa.b << 6 | exponent << 25);
}

vec3 unpackMantissas(uvec4 emission) {
    return vec3(uvec3(emission.x, emission.x >> 19 | emission.y << 13, emission.y >> 6) & 0x7FFFFu);
}

float unpackIntensityScale(uvec4 emission) {
    return uintBitsToFloat(((emission.y >> 25) + 44u) << 23);
}

vec3 unpackIntensity(uvec4 emission) {
    return unpackMantissas(emission) * unpackIntensityScale(emission);
}

vec2 getNonZeroSigns(vec2 v) {
    return mix(vec2(-1), vec2(1), greaterThanEqual(v, vec2(0)));
}

// Returns the octahedral encoding of `direction`, as 2 x snorm16.
uint packDirection(vec3 direction) {
    vec3 p = direction / dot(abs(direction), vec3(1));
    return packSnorm2x16(p.z >= 0.0 ? p.xy : (1.0 - abs(p.yx)) * getNonZeroSigns(p.xy));
}

// Returns the direction in `word` without normalizing it, which saves the light loop a dozen instructions.
vec3 unpackUnnormalizedDirection(uint word) {
    vec2 p = vec2(int(word << 16), int(word & 0xFFFF0000u));
    float z = float(32767 << 16) - abs(p.x) - abs(p.y);
    vec2 fold = uintBitsToFloat(floatBitsToUint(p) & 0x80000000u | floatBitsToUint(abs(z) - z));
    return vec3(p - 0.5 * fold, z);
}

vec3 unpackDirection(uint word) {
    return normalize(unpackUnnormalizedDirection(word));
}

bool isShadowCasting(uvec4 emission) {
    return (emission.z & kNoShadowsBit) == 0u;
}

bool isSpot(uvec4 emission) {
    return emission.w != kNoCone;
}

Cone unpackCone(uvec4 emission) {
    vec2 sines = unpackUnorm2x16(emission.w);
    vec2 versines = 2.0 * sines * sines;
    return Cone(unpackDirection(emission.z), versines.x, versines.y);
}

float computeConeFactorFromVersine(Cone cone, float versine) {
    float t =
        clamp((cone.outerVersine - max(versine, 0.0)) / max(cone.outerVersine - cone.innerVersine, 1e-9), 0.0, 1.0);
    return t * t;
}

// Returns the cone's attenuation in the direction `outward`, a unit vector from the light.
float computeConeFactor(Cone cone, vec3 outward) {
    return computeConeFactorFromVersine(cone, 1.0 - dot(cone.axis, outward));
}

// Returns the same attenuation directly from the packed `emission`, in units that need no scaling.
float computeConeFactor(uvec4 emission, vec3 outward) {
    const float kVersineScale = 65535.0 * 65535.0 / 2.0;
    vec3 axis = unpackUnnormalizedDirection(emission.z);
    vec2 sines = vec2(emission.w & 0xFFFFu, emission.w >> 16);
    float halfVersine = clamp(0.5 - 0.5 * inversesqrt(dot(axis, axis)) * dot(axis, outward), 0.0, 1.0);
    float outer = sines.y * sines.y;
    float t = clamp((outer - 2.0 * kVersineScale * halfVersine) / max(outer - sines.x * sines.x, 1e-9 * kVersineScale),
                    0.0, 1.0);
    return t * t;
}

// Returns the mean of computeConeFactor over all directions.
float computeConeCoverage(Cone cone) {
    return mix(cone.innerVersine, cone.outerVersine, 1.0 / 3.0) / 2.0;
}

// Returns glTF's window function, which falls smoothly to 0 at the light's range.
float window(float distanceSquared, float rangeSquared) {
    float fraction = distanceSquared / (rangeSquared + 1e-30);
    return clamp(1.0 - fraction * fraction, 0.0, 1.0);
}

// Returns the inverse-square falloff, kept finite close to an emitter whose squared radius is `radiusSquared`.
float falloff(float distanceSquared, float radiusSquared) {
    float softenedSquared = distanceSquared + radiusSquared;
    return 2.0 / (softenedSquared + sqrt(distanceSquared * softenedSquared));
}

#endif
