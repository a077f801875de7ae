// glTF 2.0's metallic-roughness BRDF (its appendix B, KHR_materials_specular and KHR_materials_transmission). The
// terms that do not depend on the light are precomputed in a Surface.
#ifndef MYRIAD_BRDF_GLSL
#define MYRIAD_BRDF_GLSL
#include "light.glsl"

struct Material {
    vec3 baseColor;
    float metallic;
    float roughness;
    vec3 dielectricF0;
    float dielectricF90;
    float transmission;
};

// Returns an opaque material with the default dielectric F0 of 0.04.
Material plainMaterial(vec3 baseColor, float metallic, float roughness) {
    return Material(baseColor, metallic, roughness, vec3(0.04), 1.0, 0.0);
}

// Applies KHR_materials_specular. `f0` is the specular colour factor times the reflectance that the index of
// refraction gives, and `strength` is the specular factor.
void setDielectricSpecular(inout Material material, vec3 f0, float strength) {
    material.dielectricF90 = strength;
    material.dielectricF0 = min(f0, 1.0) * strength;
}

const float kMinRoughness = 0.06; // Below it, float precision cannot resolve the highlight.

struct Surface {
    vec3 position;
    vec3 vertexNormal; // Lights behind it contribute nothing, regardless of the normal map.
    vec3 normal;
    vec3 toEye;
    Material material;
    float alphaSquared;
    float normalDotEye;
    float eyeMasking; // The view direction's factor of the Smith masking-shadowing term.
};

float computeSmithMasking(float cosine, float alphaSquared) {
    return sqrt(cosine * cosine * (1.0 - alphaSquared) + alphaSquared);
}

// Returns the Surface at `position`. `vertexNormal`, the shading normal `normal` and `toEye` are unit vectors.
Surface makeSurface(vec3 position, vec3 vertexNormal, vec3 normal, vec3 toEye, Material material) {
    float alpha = max(material.roughness, kMinRoughness) * max(material.roughness, kMinRoughness);
    float normalDotEye = dot(normal, toEye);
    return Surface(position, vertexNormal, normal, toEye, material, alpha * alpha, normalDotEye,
                   computeSmithMasking(normalDotEye, alpha * alpha));
}

Surface addRoughness(Surface surface, float addedAlphaSquared) {
    surface.alphaSquared = min(surface.alphaSquared + addedAlphaSquared, 1.0);
    surface.eyeMasking = computeSmithMasking(surface.normalDotEye, surface.alphaSquared);
    return surface;
}

float computeSchlickWeight(float cosine) {
    float x = 1.0 - cosine;
    return (x * x) * (x * x) * x;
}

// Returns the fraction of light that the dielectric specular layer transmits to the non-metallic base. Here and below,
// `fresnelWeight` is the result of computeSchlickWeight.
float getBaseLayerWeight(Material material, float fresnelWeight) {
    return (1.0 - material.metallic) *
           (1.0 - mix(getMaxComponent(material.dielectricF0), material.dielectricF90, fresnelWeight));
}

// Returns a microfacet's Fresnel reflectance, without the part that a metal's base colour tints.
vec3 computeUntintedFresnel(Material material, float fresnelWeight) {
    vec3 f0 = material.dielectricF0 * (1.0 - material.metallic);
    return f0 + (mix(material.dielectricF90, 1.0, material.metallic) - f0) * fresnelWeight;
}

// Returns the denominator of Smith's height-correlated masking-shadowing term, whose numerator is 2 (n.l) (n.v).
float computeMaskingDenominator(Surface surface, float normalDotLight) {
    return abs(surface.normalDotEye) * computeSmithMasking(normalDotLight, surface.alphaSquared) +
           normalDotLight * surface.eyeMasking;
}

// Returns the GGX microfacet BRDF with a Fresnel term of 1.
float evaluateSpecularLobe(Surface surface, float normalDotLight, float normalDotHalf) {
    float ndfTerm = mix(1.0, surface.alphaSquared, normalDotHalf * normalDotHalf);
    float masking = computeMaskingDenominator(surface, normalDotLight);
    return normalDotHalf > 0.0 ? surface.alphaSquared / (2.0 * kPi * ndfTerm * ndfTerm * masking + 1e-30) : 0.0;
}

// Returns the BRDF times the cosine, for the unit vector `toLight`. It runs once per light, so it is written as few
// multiply-adds, with the terms that do not depend on the light in parentheses for the compiler to hoist.
vec3 reflectance(Surface surface, vec3 toLight) {
    float normalDotLight = clamp(dot(surface.normal, toLight), 0.0, 1.0);
    // The half vector itself is never needed, only its unnormalized length, which is twice this cosine.
    float eyeDotHalfSquared = clamp(0.5 + 0.5 * dot(surface.toEye, toLight), 0.0, 1.0) + 2.5e-9;
    float inverseCosine = inversesqrt(eyeDotHalfSquared);
    float normalDotHalf = clamp((0.5 * normalDotLight + (0.5 * surface.normalDotEye)) * inverseCosine, 0.0, 1.0);
    float fresnelWeight = computeSchlickWeight(eyeDotHalfSquared * inverseCosine);

    float specular = evaluateSpecularLobe(surface, normalDotLight, normalDotHalf) * normalDotLight;
    Material material = surface.material;
    float diffuse = getBaseLayerWeight(material, fresnelWeight) * ((1.0 - material.transmission) / kPi);
    float tinted = diffuse * normalDotLight + (material.metallic - material.metallic * fresnelWeight) * specular;
    return material.baseColor * tinted + computeUntintedFresnel(material, fresnelWeight) * specular;
}

// These two return the directional albedos of the diffuse and the specular lobe. They are least-squares fits to the
// integrals of `reflectance`, with RMS errors of 0.0003 for the diffuse lobe, 0.03 for a white metal and 0.003 for a
// black one.
vec3 computeDiffuseAlbedo(Surface surface) {
    float oneMinusCosine = 1.0 - min(abs(surface.normalDotEye), 1.0);
    Material material = surface.material;
    return material.baseColor *
           (getBaseLayerWeight(material, 0.026 * oneMinusCosine * oneMinusCosine * sqrt(oneMinusCosine)) *
            (1.0 - material.transmission));
}

vec3 computeSpecularAlbedo(Surface surface) {
    float alpha = sqrt(surface.alphaSquared);
    float cosine = min(abs(surface.normalDotEye), 1.0);
    float white = 1.0 / (1.0 + alpha * mix(0.73 - 0.665 * alpha, 2.26 * alpha, cosine));
    float fresnelWeight = computeSchlickWeight(cosine);
    float black = fresnelWeight / (1.0 + alpha * (13.2 * fresnelWeight + 21.5 * alpha * (1.0 - cosine)));
    Material material = surface.material;
    return mix(material.dielectricF0, material.baseColor, material.metallic) * (white - black) +
           mix(material.dielectricF90, 1.0, material.metallic) * black;
}

// Returns the fraction of the light from behind `surface` that is transmitted to the eye without refraction.
vec3 transmittance(Surface surface) {
    float fresnelWeight = computeSchlickWeight(min(abs(surface.normalDotEye), 1.0));
    return surface.material.baseColor *
           (getBaseLayerWeight(surface.material, fresnelWeight) * surface.material.transmission);
}

#endif
