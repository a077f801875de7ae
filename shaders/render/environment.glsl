// Image-based lighting by the split-sum approximation (Karis 2013): a lobe's albedo times the environment prefiltered
// with that lobe.
#ifndef MYRIAD_ENVIRONMENT_GLSL
#define MYRIAD_ENVIRONMENT_GLSL
#include "../lighting/brdf.glsl"
#include "../lighting/panorama.glsl"
#include "frame.glsl"

uniform sampler2D panorama;
uniform sampler3D prefilteredPanoramas; // One layer per roughness step. At roughness 1 the lobe is the diffuse lobe.

vec3 sampleEnvironment(vec3 direction, float roughness) {
    if (frame.hasPanorama == 0u)
        return frame.environment;
    vec2 uv = directionToPanoramaUv(direction);
    float steps = roughness * float(kPrefilterLevelCount);
    vec3 prefiltered = textureLod(prefilteredPanoramas, vec3(uv, (steps - 0.5) / float(kPrefilterLevelCount)), 0.0).rgb;
    return frame.environment * (steps < 1.0 ? mix(textureLod(panorama, uv, 0.0).rgb, prefiltered, steps) : prefiltered);
}

void addEnvironment(inout vec3 radiance, Surface surface, float occlusion) {
    if (frame.environment == vec3(0))
        return;
    radiance += sampleEnvironment(surface.normal, 1.0) * occlusion * computeDiffuseAlbedo(surface);
    // The dominant direction of a rough lobe shifts from the mirror direction towards the normal.
    vec3 lobe = normalize(mix(reflect(-surface.toEye, surface.normal), surface.normal, surface.alphaSquared) + 1e-12);
    radiance += sampleEnvironment(lobe, surface.material.roughness) * occlusion * computeSpecularAlbedo(surface);
}

#endif
