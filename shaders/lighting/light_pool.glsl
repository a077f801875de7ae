// Reads a LightPool.
#ifndef MYRIAD_LIGHT_POOL_GLSL
#define MYRIAD_LIGHT_POOL_GLSL
#include "light.glsl"

layout(std140) uniform LightPool {
    LightPoolInfo pool;
};
#if !defined(MYRIAD_LIGHT_STORE_GLSL)
layout(std430) restrict readonly buffer LightSpheres {
    vec4 lightSpheres[];
};
layout(std430) restrict readonly buffer LightEmissions {
    uvec4 lightEmissions[];
};
layout(std430) restrict readonly buffer ActiveLights {
    uint activeCount;
    uint activeLights[];
};
#endif

uint countActiveLights() {
    return pool.activeCapacity == 0u ? pool.size : min(activeCount, pool.activeCapacity);
}

// Returns the bounding sphere of entry `activeIndex` of the active list, and the light's index in `lightIndex`. If
// `activeIndex` is out of range, the sphere has radius 0.
vec4 activeSphere(uint activeIndex, out uint lightIndex) {
    lightIndex = activeIndex;
    if (pool.activeCapacity != 0u) {
        lightIndex = kMaxLights;
        if (activeIndex < countActiveLights())
            lightIndex = activeLights[activeIndex];
    }
    if (lightIndex >= pool.size)
        return vec4(0);
    return lightSpheres[lightIndex];
}

#endif
