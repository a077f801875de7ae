#version 450
#extension GL_GOOGLE_include_directive : require
// Prefilters a panorama with the GGX lobe at normal incidence. Each sample reads the mip level that matches its solid
// angle (filtered importance sampling, Colbert and Krivanek 2007), so that a sun causes no fireflies.
#include "../lighting/panorama.glsl"
#include "types.h"
layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push {
    uvec2 size;
    uint layer;
};
uniform sampler2D panorama;
layout(rgba16f) writeonly uniform image3D prefiltered;

void main() {
    const float kGoldenAngle = 2.39996323;
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, size)))
        return;
    vec3 normal = panoramaUvToDirection((vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(size));
    vec3 east = normalize(vec3(-normal.z, 0, normal.x));
    mat3 worldFromLobe = mat3(east, cross(normal, east), normal);
    float alphaSquared = pow(float(layer + 1u) / float(kPrefilterLevelCount), 4.0);
    float texelAngle = kPi / float(textureSize(panorama, 0).y);

    uint sampleCount = 48u * (layer + 1u);
    vec4 sum = vec4(0);
    float azimuth = 0.0;
    for (uint i = 0u; i < sampleCount; ++i) {
        // Half vectors beyond 45 degrees reflect below the horizon, so they are not sampled.
        float u = (float(i) + 0.5) / float(sampleCount) / (1.0 + alphaSquared);
        float halfCosineSquared = (1.0 - u) / (1.0 + (alphaSquared - 1.0) * u);
        float cosine = 2.0 * halfCosineSquared - 1.0;
        azimuth += azimuth + kGoldenAngle > kPi ? kGoldenAngle - 2.0 * kPi : kGoldenAngle;
        vec3 direction =
            worldFromLobe * vec3(sqrt(max(1.0 - cosine * cosine, 0.0)) * vec2(cos(azimuth), sin(azimuth)), cosine);

        float ggxDenominator = mix(1.0, alphaSquared, halfCosineSquared);
        float solidAngle =
            4.0 * kPi * ggxDenominator * ggxDenominator / (alphaSquared * (1.0 + alphaSquared) * float(sampleCount));
        float level = 0.5 * log2(solidAngle / (texelAngle * texelAngle)) + 0.5;
        sum += vec4(textureLod(panorama, directionToPanoramaUv(direction), level).rgb, 1) * cosine;
    }
    imageStore(prefiltered, ivec3(gl_GlobalInvocationID.xy, layer), sum / sum.a);
}
