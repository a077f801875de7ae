// The layout of the reference buffer, an array of groups of four words:
//
//     | global header | one word per cell job | cell header, list | cell header, list | ... | aggregate emitters |
//
// Cell headers and jobs exist only in frames that have shadows or cut a list. A reference below kMaxLights is the
// index of a light in the pool. Any other is kMaxLights plus the group where an aggregate emitter starts: its sphere,
// then its emission, as in light.glsl.
#ifndef MYRIAD_LIST_LAYOUT_GLSL
#define MYRIAD_LIST_LAYOUT_GLSL
#include "../shade_light.glsl"

// references.glsl defines this for shaders that only read the buffer, and reference_words.glsl for those that write it.
uvec4 loadGroup(uint group);

struct GlobalHeader {
    bool hasAggregates;
    bool hasCellHeaders;
    uint cellCount;
    uint listLimit;
};

GlobalHeader loadGlobalHeader() {
    uvec4 words = loadGroup(0u);
    return GlobalHeader(words.x != 0u, words.y != 0u, words.z, words.w);
}

// A list word has the list's first group in its high bits, and its length in the low kCountBits.
uint packListWord(uint firstGroup, uint count) {
    return firstGroup << kCountBits | count;
}

// The parts of a finished cell header, as offsets in groups before the list. budget/fold.glsl describes the fold.
const uint kSummaryOffset = 1u;    // The cell's centre, and a packed CellSummary.
const uint kIrradianceOffset = 4u; // Three groups: the fold's red, green and blue irradiance.
const uint kSpecularOffset = 6u;   // Two groups: the fold's specular response.

struct CellSummary {
    uint foldExponent; // The biased float exponent that scales the fold, or 0 if the cell has no fold.
    uint partialCount; // The partial lights are the first entries of the list.
    uint visibleCount; // The first this many of those are visible from at least half of the surface samples.
};

uint packSummary(CellSummary summary) {
    return summary.foldExponent << 23 | summary.partialCount << 8 | summary.visibleCount;
}

CellSummary unpackSummary(uint word) {
    return CellSummary(word >> 23, word >> 8 & 255u, word & 255u);
}

// A caller that passes a constant false for `hasAggregates` gets code without the branch.
bool isAggregate(uint reference, bool hasAggregates) {
    return hasAggregates && reference >= kMaxLights;
}

vec4 loadSphere(uint reference, bool hasAggregates) {
    if (isAggregate(reference, hasAggregates))
        return uintBitsToFloat(loadGroup(reference - kMaxLights));
    return lightSpheres[reference];
}

uvec4 loadEmission(uint reference, bool hasAggregates) {
    if (isAggregate(reference, hasAggregates))
        return loadGroup(reference - kMaxLights + 1u);
    return lightEmissions[reference];
}

// Returns the unit vector from `position` to the light of `reference`, and the length of its shadow ray. That is
// negative if the light casts no shadows.
vec4 getShadowRayDirection(uint reference, vec3 position) {
    vec3 offset = loadSphere(reference, true).xyz - position;
    return vec4(normalize(offset + 1e-15), isShadowCasting(loadEmission(reference, true)) ? length(offset) : -1.0);
}

// The low bits of an aggregate emitter's range hold the logarithm of its variance: the mean squared distance of its
// lights from their centroid.
const uint kVarianceMask = 1023u;
const float kVarianceStepsPerOctave = 8.0;
const float kMinVarianceExponent = -64.0;

float packRangeAndVariance(float range, float variance) {
    float steps = (log2(max(variance, 1e-30)) - kMinVarianceExponent) * kVarianceStepsPerOctave + 0.5;
    return uintBitsToFloat(floatBitsToUint(range) & ~kVarianceMask | uint(clamp(steps, 0.0, float(kVarianceMask))));
}

// A light of the pool, or an aggregate emitter.
struct Emitter {
    vec4 sphere;
    uvec4 emission;
    float variance; // Square metres. It is 0 for a light of the pool.
};

Emitter loadEmitter(uint reference, bool hasAggregates) {
    Emitter emitter = Emitter(loadSphere(reference, hasAggregates), loadEmission(reference, hasAggregates), 0.0);
    if (isAggregate(reference, hasAggregates)) {
        float steps = float(floatBitsToUint(emitter.sphere.w) & kVarianceMask);
        emitter.variance = exp2(steps / kVarianceStepsPerOctave + kMinVarianceExponent);
    }
    return emitter;
}

// Returns the squared distance within which an emitter's falloff is clamped. A greater one loses energy, and a smaller
// one gives nearby surfaces bright spots.
float getCoreRadiusSquared(Emitter emitter) {
    return emitter.variance / 4.0;
}

Incidence computeIncidence(Emitter emitter, vec3 position) {
    return computeIncidence(emitter.sphere, emitter.emission, position, getCoreRadiusSquared(emitter));
}

// Returns what an emitter's size adds to GGX's alpha squared at `position`, so that the highlights of neighbouring
// aggregate emitters join as those of their lights do.
float computeLobeWidening(Emitter emitter, vec3 position) {
    vec3 toEmitter = emitter.sphere.xyz - position;
    return emitter.variance / (3.0 * (dot(toEmitter, toEmitter) + emitter.variance) + 1e-30);
}

#endif
