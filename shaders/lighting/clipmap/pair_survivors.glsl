// The first stage of pair_lights.comp: rejects most lights with a few instructions and at most one load.
#ifndef MYRIAD_CLIPMAP_PAIR_SURVIVORS_GLSL
#define MYRIAD_CLIPMAP_PAIR_SURVIVORS_GLSL
#include "../aggregates/density.glsl"
#include "../light_pool.glsl"
#include "cull_lights.glsl"
#include "state.glsl"

// If the pairs overflow, the kernel runs again without the dense lights, which go to the light tree.
#if defined(SECOND_TRY)
const bool kSecondTry = true;
#else
const bool kSecondTry = false;
#endif

shared uint survivors[kPairThreads]; // Their indices in the active list.
shared uint survivorCount;

vec4 loadSphere(uint activeIndex, out uint light) {
    vec4 sphere = activeSphere(activeIndex, light);
#if defined(SECOND_TRY)
    if (sphere.w > 0.0 && isDense(sphere))
        sphere.w = 0.0;
#endif
    return sphere;
}

// Each thread loads one light per iteration. Returns the index in the active list of this thread's light in
// `iteration`.
uint getActiveIndex(uint iteration) {
    uint indexInGroup = iteration * kPairThreads + gl_LocalInvocationIndex;
    return indexInGroup < clipmap.lightsPerGroup ? gl_WorkGroupID.x * clipmap.lightsPerGroup + indexInGroup
                                                 : kMaxLights;
}

// Appends the lights that pass culling to `survivors`. Returns a bit for each iteration whose light overflowed that
// list.
uint findSurvivors() {
    const uint kLoadBatchSize = 4u; // Overlaps the latencies of the loads.
    uint iterations = 0u;
    for (uint iteration = 0u; iteration * kPairThreads < clipmap.lightsPerGroup; iteration += kLoadBatchSize) {
        vec4 spheres[kLoadBatchSize];
        uint light;
        for (uint i = 0u; i < kLoadBatchSize; ++i)
            spheres[i] = loadSphere(getActiveIndex(iteration + i), light);
        for (uint i = 0u; i < kLoadBatchSize; ++i)
            iterations |= uint(passesCulling(spheres[i])) << iteration + i;
    }
    for (uint index = atomicAdd(survivorCount, uint(bitCount(iterations))); iterations != 0u && index < kPairThreads;
         ++index) {
        survivors[index] = getActiveIndex(uint(findLSB(iterations)));
        iterations &= iterations - 1u;
    }
    return iterations;
}

#endif
