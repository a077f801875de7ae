// Sums lights at a cell's surface samples, and fits the fold that fold.glsl describes to the sums.
#ifndef MYRIAD_BUDGET_FOLD_FIT_GLSL
#define MYRIAD_BUDGET_FOLD_FIT_GLSL
#include "cell_surface.glsl"
#include "fold.glsl"

// The specular response has seven alphas. The fourth is in both vectors, as it is in both groups of the format.
const vec4 kSmoothAlphas = exp2(kMinFoldAlphaExponent + vec4(0, 1, 2, 3));
const vec4 kRoughAlphas = exp2(kMinFoldAlphaExponent + vec4(3, 4, 5, 6));

// Returns the incidence at `position` of an emitter as if its intensity were 1. The falloff is clamped, since a light
// next to a sample would otherwise spread its peak over the whole cell.
Incidence computeUnitIncidence(CellSurface surface, Emitter emitter, vec3 position) {
    float minDistanceSquared = max(getCoreRadiusSquared(emitter), surface.bounds.w * surface.bounds.w / 16.0);
    return computeIncidence(emitter.sphere, uvec4(packRgb19e7(vec3(1)), emitter.emission.zw), position,
                            minDistanceSquared);
}

struct SpecularSums {
    float irradiance;     // The denominator of the two sums below.
    mat2x4 specular;      // For each alpha, without the Fresnel term.
    mat2x4 fresnelWeight; // The same times Schlick's weight.
};

// GGX's distribution times Smith's visibility term, for four alphas.
vec4 evaluateLobes(vec4 alphaSquared, float normalDotLight, float normalDotEye, float normalDotHalf) {
    vec4 spread = mix(vec4(1), alphaSquared, normalDotHalf * normalDotHalf);
    vec4 masking = normalDotEye * sqrt(mix(alphaSquared, vec4(1), normalDotLight * normalDotLight)) +
                   normalDotLight * sqrt(mix(alphaSquared, vec4(1), normalDotEye * normalDotEye));
    return alphaSquared / (2.0 * kPi * spread * spread * masking + 1e-30);
}

// `visibleSamples` has a bit for each sample that sees the emitter. The lobes are evaluated at the cell's centre.
void addSpecular(inout SpecularSums sums, CellSurface surface, Emitter emitter, uint visibleSamples) {
    Incidence light = computeUnitIncidence(surface, emitter, surface.centre);
    vec3 toLight = light.toLight;
    float irradiance = dot(unpackIntensity(emitter.emission), light.illuminance) * float(bitCount(visibleSamples)) *
                       max(dot(surface.meanNormal, toLight), 0.0);
    vec3 halfVector = normalize(toLight + surface.toEye + 1e-12);
    float normalDotLight = max(dot(surface.meanNormal, toLight), 0.0);
    float normalDotEye = max(dot(surface.meanNormal, surface.toEye), 0.02);
    float normalDotHalf = clamp(dot(surface.meanNormal, halfVector), 0.0, 1.0);
    float widening = surface.normalVariance + computeLobeWidening(emitter, surface.centre);
    float fresnelWeight = computeSchlickWeight(clamp(dot(halfVector, toLight), 0.0, 1.0));
    sums.irradiance += irradiance;
    for (int i = 0; i < 2; ++i) {
        vec4 alphas = i == 0 ? kSmoothAlphas : kRoughAlphas;
        vec4 lobes = irradiance *
                     evaluateLobes(min(alphas * alphas + widening, 1.0), normalDotLight, normalDotEye, normalDotHalf);
        sums.specular[i] += lobes;
        sums.fresnelWeight[i] += lobes * fresnelWeight;
    }
}

uvec4 packResponses(vec4 specular, vec4 fresnelWeight, float irradiance) {
    vec4 logarithms = log2(max(specular / max(irradiance, 1e-30), 1e-9));
    vec4 weights = min(fresnelWeight / max(specular, 1e-30), 1.0);
    return uvec4(packHalf2x16(vec2(logarithms.x, weights.x)), packHalf2x16(vec2(logarithms.y, weights.y)),
                 packHalf2x16(vec2(logarithms.z, weights.z)), packHalf2x16(vec2(logarithms.w, weights.w)));
}

// `firstGroup` is that of the cell's list.
void storeSpecular(uint firstGroup, SpecularSums sums) {
    for (int i = 0; i < 2; ++i)
        storeGroup(firstGroup - kSpecularOffset + uint(i),
                   packResponses(sums.specular[i], sums.fresnelWeight[i], sums.irradiance));
}

struct IrradianceSums {
    mat3x4 irradiance;     // For each colour channel, at the four samples.
    mat3 vectorIrradiance; // For each colour channel, the mean over the samples of illuminance times direction.
    vec3 illuminance;      // The same without the direction.
};

// Returns the weights of a light's illuminance in the vector irradiance and in the irradiance at a sample. Without a
// normal, these are the first two spherical harmonic bands of the clamped cosine.
vec2 computeCosineWeights(vec3 normal, vec3 toLight) {
    float cosine = dot(normal, toLight);
    return normal == vec3(0) ? vec2(0.5, 0.25) : vec2(cosine > 0.0, max(cosine, 0.0));
}

// `visibleSamples` has a bit for each sample that sees the emitter.
void addIrradiance(inout IrradianceSums sums, CellSurface surface, Emitter emitter, uint visibleSamples) {
    Incidence central = computeUnitIncidence(surface, emitter, surface.centre);
    vec4 irradiance;
    vec3 vectorIrradiance = vec3(0);
    float illuminance = 0.0;
    float centralIrradiance = 0.0;
    for (int i = 0; i < 4; ++i) {
        float visible = float(visibleSamples >> i & 1u);
        Incidence light = computeUnitIncidence(surface, emitter, surface.positions[i]);
        vec2 weights = computeCosineWeights(surface.normals[i], light.toLight) * (light.illuminance.x * visible);
        vectorIrradiance += light.toLight * (weights.x / 4.0);
        illuminance += weights.x / 4.0;
        irradiance[i] = weights.y;
        centralIrradiance += computeCosineWeights(surface.normals[i], central.toLight).y * visible / 4.0;
    }
    // The samples are at the corners, where a convex function is above its mean. The mean of a quadratic over a square
    // is a third of its mean at the corners plus two thirds of its value at the centre.
    float cornerMean = dot(irradiance, vec4(0.25));
    float mean = mix(cornerMean, centralIrradiance * central.illuminance.x, 2.0 / 3.0);
    vec3 intensity = unpackIntensity(emitter.emission);
    sums.irradiance += outerProduct(irradiance + (mean - cornerMean), intensity);
    sums.illuminance += illuminance * intensity;
    sums.vectorIrradiance += outerProduct(vectorIrradiance, intensity);
}

// For each colour channel: (b, a) and g of fold.glsl.
struct IrradianceFit {
    mat3x4 linear;
    mat3 gradient;
};

// The vector irradiance is nearly exact on a flat surface under a normal map. Its residuals at the samples are fitted
// by ridge regression on their positions and normals, in the dual form, which needs only a 4x4 inverse.
IrradianceFit fitIrradiance(IrradianceSums sums, CellSurface surface) {
    const float kNormalWeight = 9.0; // A difference is attributed to the normals before the positions.
    const float kRidge = 0.01;
    vec3 meanNormal = surface.normals * vec4(0.25);
    mat4x3 offsets = (surface.positions - outerProduct(surface.centre, vec4(1))) / surface.bounds.w;
    mat4x3 normals = surface.normals - outerProduct(meanNormal, vec4(1));
    mat4 inverseGram =
        inverse(transpose(offsets) * offsets + kNormalWeight * (transpose(normals) * normals) + mat4(kRidge));

    IrradianceFit fit;
    for (int channel = 0; channel < 3; ++channel) {
        vec3 b = sums.vectorIrradiance[channel];
        // A perturbed normal faces away from lights near the horizon, whose cosine is then clamped to 0. For light
        // from the whole hemisphere, half of the irradiance therefore does not depend on the normal.
        float spread = max(1.0 - length(b / max(sums.illuminance[channel], 1e-37)), 0.0);
        b -= meanNormal * (dot(b, meanNormal) * spread);
        vec4 residuals = sums.irradiance[channel] - b * surface.normals;
        float a = dot(residuals, vec4(0.25));
        vec4 weights = inverseGram * (residuals - a);
        vec3 correction = kNormalWeight * (normals * weights);
        fit.gradient[channel] = offsets * weights / surface.bounds.w;
        a += dot(fit.gradient[channel], surface.bounds.xyz - surface.centre) - dot(correction, meanNormal);
        // Two SH bands blur light from a single direction, so the fit blends towards the clamped cosine there.
        float focus = meanNormal == vec3(0) && a > 0.0 ? min(length(b / a) / 2.0, 1.0) : 0.0;
        focus *= focus * focus * focus;
        fit.linear[channel] = vec4((b + correction) * (1.0 + focus), a * (1.0 - focus));
    }
    return fit;
}

// Writes the fit into the header of the list at `firstGroup`, and returns CellSummary::foldExponent.
uint storeIrradiance(uint firstGroup, IrradianceSums sums, CellSurface surface) {
    IrradianceFit fit = fitIrradiance(sums, surface);
    float largest = 0.0;
    for (int channel = 0; channel < 3; ++channel)
        largest = max(max(largest, abs(fit.linear[channel].w)),
                      getMaxComponent(max(abs(fit.linear[channel].xyz), abs(fit.gradient[channel]))));
    // The largest coefficient becomes less than 2^15.
    uint exponent = clamp(floatBitsToUint(largest) >> 23, 15u, 254u) - 14u;
    float scale = uintBitsToFloat((254u - exponent) << 23);
    for (int channel = 0; channel < 3; ++channel) {
        vec4 linear = fit.linear[channel] * scale;
        vec3 gradient = fit.gradient[channel] * scale;
        storeGroup(firstGroup - kIrradianceOffset + uint(channel),
                   uvec4(packHalf2x16(linear.xy), packHalf2x16(linear.zw), packHalf2x16(gradient.xy),
                         packHalf2x16(vec2(gradient.z, 0))));
    }
    return exponent;
}

#endif
