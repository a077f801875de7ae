// Evaluates a cell's fold, the far-field term that approximates the lights that its list omits. fold_fit.glsl computes
// it. It has two parts, both in half floats:
//
//   irradiance   For each colour channel, one group with a linear function of the normal n and of the offset x from
//                the cell's centre:  b . n + a + g . x,  stored as b, a, g. Shadows are part of it.
//   specular     For GGX alphas of 1/64, 1/32, ... 1, one word each: the logarithm of the folded lights' specular
//                radiance per unit of their irradiance, and the mean of Schlick's weight. The first group has alphas
//                0 to 3 and the second 3 to 6, so that one load holds both neighbours of any alpha.
#ifndef MYRIAD_BUDGET_FOLD_GLSL
#define MYRIAD_BUDGET_FOLD_GLSL
#include "../brdf.glsl"
#include "../list/layout.glsl"

const float kMinFoldAlphaExponent = -6.0;

float evaluateChannel(uvec4 words, vec3 offset, vec3 normal) {
    vec4 ba = vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
    vec3 gradient = vec3(unpackHalf2x16(words.z), unpackHalf2x16(words.w).x);
    return max(dot(ba.xyz, normal) + ba.w + dot(gradient, offset), 0.0);
}

// `firstGroup` is that of the cell's list. The result is 0 if the cell has no fold.
vec3 evaluateFoldIrradiance(uint firstGroup, vec3 position, vec3 normal) {
    if (!loadGlobalHeader().hasCellHeaders || firstGroup == 0u)
        return vec3(0);
    uvec4 summary = loadGroup(firstGroup - kSummaryOffset);
    uint exponent = unpackSummary(summary.w).foldExponent;
    if (exponent == 0u)
        return vec3(0);
    vec3 offset = position - uintBitsToFloat(summary.xyz);
    uint group = firstGroup - kIrradianceOffset;
    return uintBitsToFloat(exponent << 23) * vec3(evaluateChannel(loadGroup(group), offset, normal),
                                                  evaluateChannel(loadGroup(group + 1u), offset, normal),
                                                  evaluateChannel(loadGroup(group + 2u), offset, normal));
}

// Returns the mean BRDF of `surface` over the folded lights. The cell must have a fold.
vec3 evaluateFoldBrdf(uint firstGroup, Surface surface) {
    float knot = max(0.5 * log2(surface.alphaSquared) - kMinFoldAlphaExponent, 0.0);
    bool isRough = knot >= 3.0;
    uvec4 words = loadGroup(firstGroup - kSpecularOffset + uint(isRough));
    knot -= isRough ? 3.0 : 0.0;
    uvec2 pair = knot < 1.0 ? words.xy : (knot < 2.0 ? words.yz : words.zw);
    vec2 response = mix(unpackHalf2x16(pair.x), unpackHalf2x16(pair.y), knot - min(floor(knot), 2.0));

    Material material = surface.material;
    vec3 fresnel =
        material.baseColor * (material.metallic * (1.0 - response.y)) + computeUntintedFresnel(material, response.y);
    return computeDiffuseAlbedo(surface) / kPi + fresnel * exp2(response.x);
}

#endif
