// For the kernels that read every light of the tree: selects those lights, and finds the root and the leaf of each.
#ifndef MYRIAD_AGGREGATES_TREE_LIGHTS_GLSL
#define MYRIAD_AGGREGATES_TREE_LIGHTS_GLSL
#include "../clipmap/cull_lights.glsl"
#include "../clipmap/state.glsl"
#include "density.glsl"
#include "tree.glsl"

const int kHalfRootUnits = 1 << (kMaxTreeDepth - 1u);

// A leaf's sums are in units of this fraction of its maximum flux times its light count.
const float kFixedPointOne = 1073741824.0;

struct TreeLight {
    uint index;
    uint root;
    uvec3 unit;           // The position in the root cube.
    LightCluster cluster; // The cluster of this light alone.
};

// Returns the mean of 1 - cos over a cone's emission, divided by its outer versine.
float computeMeanVersine(float hardness) {
    return (3.0 * hardness * hardness + 2.0 * hardness + 1.0) / (8.0 * hardness + 4.0);
}

// Narrow cones that point up have a separate class, as one cone cannot represent both them and downlights.
uint getConeClass(uvec4 emission) {
    const uint kNarrowSine = 32768u; // The sine of half an outer angle of 60 degrees.
    return uint(emission.w >> 16 < kNarrowSine && emission.z >> 31 == 0u) + (isShadowCasting(emission) ? 0u : 2u);
}

// Loads the light at `activeIndex` of the active list. Returns false if it is not in the tree.
bool loadTreeLight(uint activeIndex, out TreeLight light) {
    vec4 sphere = activeSphere(activeIndex, light.index);
    if (!passesCulling(sphere) || ((counters.overflows & kSecondPairingOverflowed) == 0u && !isDense(sphere)))
        return false;
    uvec4 emission = lightEmissions[light.index];
    Cone cone = unpackCone(emission);
    float hardness = cone.innerVersine / max(cone.outerVersine, 1e-30);
    float focus = isSpot(emission) ? 1.0 - cone.outerVersine * computeMeanVersine(hardness) : 0.0;
    light.cluster = LightCluster(unpackIntensity(emission) * computeConeCoverage(cone), sphere.w, sphere.xyz, 0.0,
                                 cone.axis * focus, focus, hardness, 0.0);
    light.root = getRangeClass(sphere.w) + kRangeClasses * getConeClass(emission);
    // The scale is a power of two and the sum is of integers, so every kernel gets the same result.
    ivec3 unit = ivec3(floor(clamp(sphere.xyz * clipmap.treeUnitsPerMetre, -1e9, 1e9))) - ivec3(clipmap.treeCentre);
    light.unit = uvec3(clamp(unit, -kHalfRootUnits, kHalfRootUnits - 1) + kHalfRootUnits);
    return getMaxComponent(unpackMantissas(emission)) > 0.0 && emission.w >> 16 > 0u;
}

// Returns the octant of the child at `depth`, which is 1 for the children of a root.
uint getOctant(uvec3 unit, uint depth) {
    uvec3 bits = unit >> (kMaxTreeDepth - depth) & 1u;
    return bits.x | bits.y << 1 | bits.z << 2;
}

// Returns the low corner of the leaf that contains `unit`, and its edge, in metres.
vec4 getLeafCube(uvec3 unit) {
    uint shift = kMaxTreeDepth - counters.treeDepth;
    ivec3 corner = ivec3(unit >> shift << shift) - kHalfRootUnits + ivec3(clipmap.treeCentre);
    return vec4(corner, 1u << shift) / clipmap.treeUnitsPerMetre;
}

// These kernels have a fixed number of threads, which stride over the lights.
uint getThreadCount() {
    return gl_NumWorkGroups.x * kTreeThreads;
}

#endif
