// Writes a LightPool from a compute shader. Bind LightPool::bindings(). Each function takes a LightId or a light's
// index. Include this before any file that reads the pool.
#ifndef MYRIAD_LIGHT_STORE_GLSL
#define MYRIAD_LIGHT_STORE_GLSL
#include "light.glsl"

#if defined(MYRIAD_LIGHT_POOL_GLSL)
#error Include lighting/light_store.glsl before the includes that read the lights.
#endif

layout(std430) buffer LightSpheres {
    vec4 lightSpheres[];
};
layout(std430) buffer LightEmissions {
    uvec4 lightEmissions[];
};
layout(std430) buffer ActiveLights {
    uint activeCount;
    uint activeLights[];
};

// This compares bits, since drivers may assume that no float is NaN.
bool isFinite(vec4 v) {
    return all(lessThan(floatBitsToUint(v) & 0x7FFFFFFFu, uvec4(0x7F800000u)));
}

// Moves a light, and writes only its bounding sphere. A position that is not finite disables the light.
void placeLight(uint id, vec3 position, float range) {
    bool isValid = isFinite(vec4(position, range)) && getMaxComponent(abs(position)) < kMaxMetres;
    lightSpheres[id % kMaxLights] = isValid ? vec4(position, clamp(range, -kMaxMetres, kMaxMetres)) : vec4(0);
}

// Evaluates the Taylor series of degree 11. The built-in sin may have an error of 0.0005, or 6% of a one-degree cone.
vec2 computePreciseSine(vec2 x) {
    vec2 sum = vec2(1);
    for (float n = 10.0; n > 0.0; n -= 2.0)
        sum = 1.0 - sum * x * x / (n * (n + 1.0));
    return x * sum;
}

// A light with a value that is NaN or infinite is disabled, except that an infinite range means unbounded.
void storeLight(uint id, Light light) {
    const uint kInfinity = 0x7F800000u;
    bool hasRange = floatBitsToUint(light.range) != kInfinity && (floatBitsToUint(light.range) << 1) != 0u;
    float range = hasRange ? light.range : (getMaxComponent(light.intensity) > 0.0 ? kMaxMetres : 0.0);

    bool isSpot = light.outerDegrees < 180.0;
    float outer = clamp(light.outerDegrees, 0.0, 180.0);
    vec2 sines = computePreciseSine(radians(vec2(clamp(light.innerDegrees, 0.0, outer), outer)) / 2.0);
    bool hasDirection = getMaxComponent(abs(light.direction)) > 0.0;

    bool isValid = isFinite(vec4(light.intensity, light.innerDegrees)) &&
                   isFinite(vec4(light.direction, light.outerDegrees)) && (hasDirection || !isSpot);
    placeLight(id, light.position, isValid && range > 0.0 ? range : 0.0);
    lightEmissions[id % kMaxLights] =
        isValid ? uvec4(packRgb19e7(light.intensity), isSpot ? packDirection(light.direction) & ~kNoShadowsBit : 0u,
                        isSpot ? packUnorm2x16(sines) : kNoCone)
                : uvec4(0);
}

void enableLight(uint id, bool enabled) {
    lightSpheres[id % kMaxLights].w = abs(lightSpheres[id % kMaxLights].w) * (enabled ? 1.0 : -1.0);
}

// Call this after storeLight, which enables the light's shadows.
void setLightShadows(uint id, bool castsShadows) {
    lightEmissions[id % kMaxLights].z =
        lightEmissions[id % kMaxLights].z & ~kNoShadowsBit | (castsShadows ? 0u : kNoShadowsBit);
}

// Appends `id` to the active list that LightPool::setActive created. Append each light at most once.
void activateLight(uint id) {
    uint activeIndex = atomicAdd(activeCount, 1u);
    if (activeIndex < uint(activeLights.length()))
        activeLights[activeIndex] = id % kMaxLights;
}

#endif
