// The brute-force reference for pixel.glsl's punctual lights: every light of a batch is tested at every pixel.
#include "pixel.glsl"

layout(std140) uniform Batch {
    uint batchFirst;
    uint batchEnd;
};

void findFoldedLight(vec3 position, vec3 normal) {}

vec3 shadeFoldedLight(Surface surface) {
    return vec3(0);
}

// Culls 32 lights at a time, then shades those that passed. llvmpipe executes a branch even if no pixel takes it, so a
// single loop would evaluate a BRDF and a shadow ray for every light.
void addListedLights(inout vec3 radiance, Surface surface) {
    for (uint first = batchFirst; first < batchEnd; first += 32u) {
        uint light;
        uint passed = 0u;
        for (uint i = 0u; i < min(batchEnd - first, 32u); ++i) {
            vec4 sphere = activeSphere(first + i, light);
            passed |= uint(sphere.w > 0.0 && mayIlluminate(sphere, surface.position, surface.vertexNormal)) << i;
        }
        for (; passed != 0u; passed &= passed - 1u) {
            activeSphere(first + uint(findLSB(passed)), light);
            radiance += shadeLight(light, surface);
        }
    }
}

vec3 shadeShadowedLights(Surface surface) {
    vec3 radiance = vec3(0);
    addListedLights(radiance, surface);
    return radiance;
}

Cluster describeCluster(Surface surface) {
    return Cluster(0u, 0u, countActiveLights(), 0.0);
}
