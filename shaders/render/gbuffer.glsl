// The G-buffer encoding: 16 bytes per pixel, and 16 more if the scene has emission or extended materials. Colors are
// stored as square roots, which makes the quantization steps perceptually more uniform.
#ifndef MYRIAD_GBUFFER_GLSL
#define MYRIAD_GBUFFER_GLSL
#include "../lighting/brdf.glsl"

struct SurfaceTexel {
    vec3 vertexNormal;
    vec3 normal;
    Material material;
    float occlusion;
    vec3 emission;
    bool unlit;
};

const vec3 kColorSteps = vec3(2047, 2047, 1023);

uint packSqrtUnorm(vec3 fractions) {
    uvec3 steps = uvec3(sqrt(clamp(fractions, 0.0, 1.0)) * kColorSteps + 0.5);
    return steps.x | steps.y << 11 | steps.z << 22;
}

vec3 unpackSqrtUnorm(uint word) {
    vec3 roots = vec3(word & 0x7FFu, word >> 11 & 0x7FFu, word >> 22) / kColorSteps;
    return roots * roots;
}

uvec4 packSurface(SurfaceTexel texel) {
    return uvec4(packDirection(texel.vertexNormal), packDirection(texel.normal),
                 packSqrtUnorm(texel.material.baseColor),
                 packSqrtUnorm(vec3(texel.material.roughness, texel.material.metallic, texel.occlusion)));
}

uvec4 packExtras(SurfaceTexel texel) {
    return uvec4(packRgb19e7(texel.emission), packSqrtUnorm(texel.material.dielectricF0),
                 packSqrtUnorm(vec3(texel.material.dielectricF90, texel.unlit, 0)));
}

SurfaceTexel unpackSurface(uvec4 words) {
    vec3 factors = unpackSqrtUnorm(words.w);
    return SurfaceTexel(unpackDirection(words.x), unpackDirection(words.y),
                        plainMaterial(unpackSqrtUnorm(words.z), factors.y, factors.x), factors.z, vec3(0), false);
}

void unpackExtras(inout SurfaceTexel texel, uvec4 words) {
    vec3 factors = unpackSqrtUnorm(words.w);
    texel.emission = unpackIntensity(words);
    texel.material.dielectricF0 = unpackSqrtUnorm(words.z);
    texel.material.dielectricF90 = factors.x;
    texel.unlit = factors.y > 0.5;
}

#endif
