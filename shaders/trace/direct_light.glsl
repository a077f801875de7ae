// Next-event estimation with one shadow ray. Each light type provides one candidate sample, and resampled importance
// sampling selects one in proportion to its unshadowed contribution.
#ifndef MYRIAD_DIRECT_LIGHT_GLSL
#define MYRIAD_DIRECT_LIGHT_GLSL
#include "../lighting/sampler/sample.glsl"
#include "bsdf.glsl"
#include "emitters.glsl"
#include "environment.glsl"
#include "sobol.glsl"

// A sample of one light source.
struct DirectLightSample {
    vec3 direction;
    float distance; // The length of the shadow ray, which is 0 for a light that casts no shadows.
    vec3 light;     // The incident radiance divided by the PDF.
    float pdf;      // 0 for a delta light, which BSDF sampling cannot hit.
};

const DirectLightSample kNoLightSample = DirectLightSample(vec3(0, 1, 0), 0.0, vec3(0), 0.0);

// Returns the MIS weight of a sample drawn with `pdf`, given another strategy's `otherPdf` (Veach and Guibas 1995).
float powerHeuristic(float pdf, float otherPdf) {
    float ratio = min(otherPdf / pdf, 1e15);
    return 1.0 / (1.0 + ratio * ratio);
}

DirectLightSample sampleEmitterCandidate(SurfacePoint from, uvec2 bits, vec2 random) {
    const float kDistanceScale = 0.99999; // The intersection error on the emitter is proportional to the distance.
    SurfacePoint point = sampleEmitters(bits, random);
    vec3 toEmitter = point.position - from.position;
    float pdf = computeEmitterPdf(point, normalize(toEmitter), length(toEmitter));
    if (!(pdf > 0.0))
        return kNoLightSample;
    vec3 radiance = evaluateEmission(point, dot(toEmitter, point.faceNormal) < 0.0) *
                    (kHasAlphaTest != 0u ? computeOpacity(point.material, point.uvs, point.color.a) : 1.0);
    toEmitter = leaving(point, -toEmitter) - leaving(from, toEmitter);
    return DirectLightSample(normalize(toEmitter), kDistanceScale * length(toEmitter), radiance / pdf, pdf);
}

DirectLightSample samplePanoramaCandidate(uvec2 bits, vec2 random) {
    EnvironmentSample light = samplePanorama(bits, random);
    return light.pdf > 0.0 ? DirectLightSample(light.direction, kFar, light.radiance / light.pdf, light.pdf)
                           : kNoLightSample;
}

// `side` is 1 for a front-face hit and -1 for a back-face hit.
DirectLightSample samplePunctualCandidate(SurfacePoint from, MaterialSample materialSample, float side,
                                          inout uint seed) {
    bool bothSides = materialSample.material.transmission + materialSample.translucency.a > 0.0;
    LightSample light =
        sampleLights(from.position + pathFrame.toLightSpace, bothSides ? vec3(0) : side * from.vertexNormal, seed);
    return DirectLightSample(light.toLight, light.castsShadows ? light.distance : 0.0, light.illuminance, 0.0);
}

// One candidate sample per light type, except directional lights.
struct DirectLightSamples {
    DirectLightSample punctual, emitter, panorama;
};

// Samples each light type in the scene. Consumes the sampler dimensions `dimension` and `dimension + 1`.
DirectLightSamples sampleLightCandidates(SurfacePoint point, MaterialSample materialSample, float side, SampleId id,
                                         uint dimension, inout uint seed) {
    DirectLightSamples candidates = DirectLightSamples(kNoLightSample, kNoLightSample, kNoLightSample);
    if (kHasPunctualLights != 0u)
        candidates.punctual = samplePunctualCandidate(point, materialSample, side, seed);
    uvec2 bits = sampleSobolBits(id, dimension);
    vec2 uniformPair = sampleSobol2d(id, dimension + 1u);
    if (kHasEmitters != 0u)
        candidates.emitter = sampleEmitterCandidate(point, bits, uniformPair);
    if (kHasPanorama != 0u)
        candidates.panorama = samplePanoramaCandidate(bits, uniformPair);
    return candidates;
}

// Returns whether the geometric and shading normals put `direction` in the same hemisphere. If not, light would leak.
bool isHemisphereConsistent(SurfacePoint point, Surface surface, vec3 direction) {
    bool isReflection = dot(point.faceNormal, direction) > 0.0 == dot(point.faceNormal, surface.toEye) > 0.0;
    return isReflection == dot(surface.normal, direction) > 0.0;
}

// Source indices follow the order of DirectLightSamples, skipping absent types. The directional lights come last.
const uint kFirstDirectional = kHasPunctualLights + kHasEmitters + kHasPanorama;

DirectLightSample getLightCandidate(uint source, DirectLightSamples candidates) {
    if (source < kHasPunctualLights)
        return candidates.punctual;
    if (kHasEmitters != 0u && source == kHasPunctualLights)
        return candidates.emitter;
    if (kHasPanorama != 0u && source + 1u == kFirstDirectional)
        return candidates.panorama;
    DirectionalLight light = scene.directionalLights[source - kFirstDirectional];
    return DirectLightSample(light.toLight, light.castsShadows != 0u ? kFar : 0.0, light.illuminance, 0.0);
}

// Selects one light sample. The `light` of the result is the unshadowed radiance scattered towards the eye.
DirectLightSample sampleDirectLight(SurfacePoint point, Bsdf bsdf, DirectLightSamples candidates, inout uint seed) {
    uint selectedSource = 0u;
    vec3 selectedColor = vec3(0);
    float total = 0.0;
    for (uint source = 0u; source < kFirstDirectional + scene.directionalCount; ++source) {
        DirectLightSample candidate = getLightCandidate(source, candidates);
        BsdfEvaluation evaluation = evaluateBsdf(bsdf, candidate.direction, candidate.pdf == 0.0);
        candidate.light *=
            evaluation.value * (candidate.pdf > 0.0 ? powerHeuristic(candidate.pdf, evaluation.pdf) : 1.0);
        float importance = getMaxComponent(candidate.light);
        if (importance > 0.0 && isHemisphereConsistent(point, bsdf.surface, candidate.direction)) {
            total += importance;
            if (random(seed) * total <= importance) {
                selectedSource = source;
                selectedColor = candidate.light / importance;
            }
        }
    }
    DirectLightSample selected = getLightCandidate(selectedSource, candidates);
    selected.light = selectedColor * total;
    return selected;
}

#endif
