// The denoiser's edge-stopping guide: xyz is the offset from the eye, and w is the normal packed as an integer, or 0
// for a background pixel.
#ifndef MYRIAD_DENOISE_GUIDE_GLSL
#define MYRIAD_DENOISE_GUIDE_GLSL
#include "../../lighting/luminance.glsl"

vec4 packGuide(vec3 offset, vec3 normal) {
    return vec4(offset, dot(floor(normal * 127.0 + 128.5), vec3(1, 256, 65536)));
}

vec3 unpackGuideNormal(vec4 guide) {
    return (vec3(uvec3(guide.w) >> uvec3(0, 8, 16) & 0xFFu) - 128.0) / 127.0;
}

// Encodes `variance`, with a negative sign if it comes from too few samples to be `reliable`.
float packVariance(float variance, bool reliable) {
    return reliable ? variance : -variance - 1e-30;
}

// Returns the edge-stopping weight of two guides, in [0, 1], from the angle between their normals and the deviation of
// `neighbor` from the tangent plane of `center`.
float computeEdgeWeight(vec4 center, vec4 neighbor) {
    vec3 normal = unpackGuideNormal(center);
    vec3 delta = neighbor.xyz - center.xyz;
    float slope = abs(dot(delta, normal)) / (length(delta) + 1e-30);
    float normalCosine = clamp(dot(normal, unpackGuideNormal(neighbor)), 0.0, 1.0);
    return neighbor.w == 0.0 ? 0.0 : exp2(32.0 * (normalCosine - 1.0) - 6.0 * slope);
}

#endif
