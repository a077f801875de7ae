// Samples one punctual light for any world position, without bias. Bind LightSampler::bindings(), of which this uses
// two storage buffers, and then:
//
//     LightSample light = sampleLights(position, normal, seed);
//     if (light.distance > 0.0 && !isBlocked(position, light.toLight, light.distance))
//         radiance += reflectance(surface, light.toLight) * light.illuminance;
//
// It evaluates evenly strided candidates from the nearby buckets, and selects one in proportion to its contribution.
// See Talbot, Cline and Egbert, "Importance Resampling for Global Illumination", 2005.
#ifndef MYRIAD_SAMPLER_SAMPLE_GLSL
#define MYRIAD_SAMPLER_SAMPLE_GLSL
#include "../shade_light.glsl"
#include "buckets.glsl"

uniform usampler2D samplerTable;

struct LightSample {
    vec3 toLight;
    float distance;   // 0 if no light was sampled.
    vec3 illuminance; // Divided by the probability of sampling this light.
    bool castsShadows;
};

const uint kCandidatesPerRow = 8u;
const uint kCandidatesInOwnRow = 32u;  // The position's own row has the nearest lights, which contribute most.
const uint kMaxExhaustiveLights = 32u; // Up to this count, evaluating all lights is faster than a lookup.

struct Reservoir {
    uint light;
    float importance; // The importance of `light`.
    float total;      // The sum over all lights, as estimated from the candidates.
};

uint loadSamplerEntry(uint entry) {
    return texelFetch(samplerTable, getSamplerTexel(entry), 0).x;
}

// Adds the candidate `light` to `reservoir`. `stride` is the number of lights that it represents.
void updateReservoir(inout Reservoir reservoir, uint light, uint stride, vec3 position, vec3 normal, inout uint seed) {
    const float kMinCosine = 0.1; // A normal map may turn the surface towards a grazing light.
    Incidence incidence = incidenceFrom(light, position);
    float cosine = normal == vec3(0) ? 1.0 : dot(normal, incidence.toLight);
    float importance = cosine > 0.0 ? getMaxComponent(incidence.illuminance) * (cosine + kMinCosine) : 0.0;
    reservoir.total += importance * float(stride);
    if (importance > 0.0 && random(seed) * reservoir.total <= importance * float(stride))
        reservoir = Reservoir(light, importance, reservoir.total);
}

// Adds candidates from the row of cells from `cell` to `lastX` to `reservoir`.
void updateReservoirFromRow(inout Reservoir reservoir, uint level, ivec3 cell, int lastX, vec3 position, vec3 normal,
                            inout uint seed) {
    uint lights = loadSamplerEntry(samplerInfo.buckets);
    uint firstBucket = getSamplerBucket(level, cell);
    uint lastBucket = firstBucket + uint(lastX - cell.x) & samplerInfo.buckets - 1u;
    uint first = loadSamplerEntry(firstBucket);
    uint end = loadSamplerEntry(lastBucket + 1u) + (lastBucket < firstBucket ? lights : 0u);
    uint candidates = getSamplerCell(level, position).yz == cell.yz ? kCandidatesInOwnRow : kCandidatesPerRow;
    uint stride = max((end - first + candidates - 1u) / candidates, 1u);
    for (uint index = first + hash(++seed) % stride; index < end; index += stride) {
        uint light = loadSamplerEntry(samplerInfo.buckets + 1u + (index < lights ? index : index - lights));
        vec4 sphere = lightSpheres[light];
        // Rows may share buckets, and a light must be counted only in its own row.
        if (distance(sphere.xyz, position) < sphere.w && getSamplerLevel(sphere.w) == level &&
            getSamplerCell(level, sphere.xyz).yz == cell.yz)
            updateReservoir(reservoir, light, stride, position, normal, seed);
    }
}

// Samples a light for `position`, which is relative to the pool's origin, and advances `seed`. Lights behind `normal`
// are excluded, unless it is zero.
LightSample sampleLights(vec3 position, vec3 normal, inout uint seed) {
    Reservoir reservoir = Reservoir(0u, 0.0, 0.0);
    uint lights = loadSamplerEntry(samplerInfo.buckets);
    for (uint i = 0u; i < (lights <= kMaxExhaustiveLights ? lights : 0u); ++i)
        updateReservoir(reservoir, loadSamplerEntry(samplerInfo.buckets + 1u + i), 1u, position, normal, seed);

    for (uint levels = lights <= kMaxExhaustiveLights ? 0u : samplerInfo.levelMask; levels != 0u;
         levels &= levels - 1u) {
        uint level = uint(findLSB(levels));
        ivec3 low = getSamplerCell(level, position - getSamplerMaxRange(level));
        ivec3 high = min(getSamplerCell(level, position + getSamplerMaxRange(level)), low + 2);
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y)
                updateReservoirFromRow(reservoir, level, ivec3(low.x, y, z), high.x, position, normal, seed);
    }
    if (reservoir.importance == 0.0)
        return LightSample(vec3(0, 1, 0), 0.0, vec3(0), false);
    Incidence selected = incidenceFrom(reservoir.light, position);
    return LightSample(selected.toLight, distance(lightSpheres[reservoir.light].xyz, position),
                       selected.illuminance * (reservoir.total / reservoir.importance),
                       isShadowCasting(lightEmissions[reservoir.light]));
}

#endif
