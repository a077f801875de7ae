#ifndef MYRIAD_LIGHT_TYPES_H
#define MYRIAD_LIGHT_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

const uint kLightIndexBits = 22u;
const uint kMaxLights = 1u << kLightIndexBits;

// This bit of an emission's direction word is set for a light that casts no shadows. See light.glsl.
const uint kNoShadowsBit = 1u;

const uint kCountBits = 10u;
const uint kMaxListLength = (1u << kCountBits) - 1u;
const uint kListAlignment = 4u; // Lists are read four entries at a time, so they are padded with valid lights.

MYRIAD_INLINE uint alignedLength(uint listLength) {
    return (listLength + kListAlignment - 1u) / kListAlignment * kListAlignment;
}

// The bit count of a shadow mask. A cell's partially occluded lights use the low bits, and directional lights the high
// bits.
const uint kMaxShadowRays = 32u;

// The reference buffer is an array of groups of four words. list/layout.glsl describes it.
const uint kGlobalHeaderGroups = 2u;
const uint kRayCountGroup = 1u; // For statistics: the sum of its four words is the surface samples' ray count.
const uint kCellHeaderGroups = 8u;

// A light before it is packed.
struct Light {
    vec3 position; // Relative to the pool's origin.
    float range;
    vec3 intensity;
    float innerDegrees;
    vec3 direction;
    float outerDegrees;
};

const uint kMaxDirectionalLights = 16u;

struct DirectionalLight {
    vec3 toLight;
    uint castsShadows;
    vec3 illuminance;
    float padding;
};

struct LightChange {
    Light light;
    uint index;
    uint storesLight; // If 0, only `enabled` is applied.
    uint enabled;
    uint castsShadows;
};

struct LightPoolInfo {
    float emitterRadiusSquared;
    uint size;           // The number of allocated slots.
    uint activeCapacity; // The active list's capacity. 0 if there is no list, and every slot is active.
    uint padding;
};

MYRIAD_SHARED_END
#endif
