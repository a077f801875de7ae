// The BSDF: lighting/brdf.glsl for reflection, plus specular and diffuse transmission.
//
//   lobe                    sampled by
//   diffuse reflection      the cosine distribution
//   specular reflection     GGX visible normals; a delta lobe if the surface is smooth
//   diffuse transmission    the cosine distribution
//   specular transmission   the same normals: refraction into a volume (Walter et al. 2007) or, if thin-walled, the
//                           mirrored reflection lobe (KHR_materials_transmission)
#ifndef MYRIAD_BSDF_GLSL
#define MYRIAD_BSDF_GLSL
#include "material_sample.glsl"

struct Bsdf {
    Surface surface; // Its transmission is the total fraction removed from the diffuse lobe.
    vec3 translucentColor;
    vec3 transmissionColor;
    float eta;              // The relative index of refraction: transmitted side over incident side.
    bool isSmooth;          // Whether both specular lobes are delta distributions.
    vec4 lobeProbabilities; // The selection probability of each lobe, in the order above.
};

struct BsdfEvaluation {
    vec3 value; // The BSDF times the cosine.
    float pdf;  // The solid-angle PDF with which sampleBsdf samples the direction.
};

struct BsdfSample {
    vec3 direction;
    vec3 weight; // BSDF times cosine over PDF. Zero terminates the path.
    float pdf;   // 0 for a delta lobe.
};

// Returns the cosine of the refracted direction at a microfacet, or 0 for total internal reflection.
float computeRefractedCosine(float cosine, float eta) {
    return sqrt(max(1.0 - (1.0 - cosine * cosine) / (eta * eta), 0.0));
}

// Returns Schlick's Fresnel weight, which depends on the angle outside the volume.
float computeFresnelWeight(Bsdf bsdf, float cosine) {
    return computeSchlickWeight(bsdf.eta < 1.0 ? computeRefractedCosine(cosine, bsdf.eta) : min(cosine, 1.0));
}

vec3 computeFresnelReflectance(Bsdf bsdf, float cosine) {
    Material material = bsdf.surface.material;
    float grazing = computeFresnelWeight(bsdf, cosine);
    if (bsdf.eta < 1.0 && grazing == 1.0)
        return vec3(1);
    return computeUntintedFresnel(material, grazing) + material.baseColor * (material.metallic * (1.0 - grazing));
}

vec3 computeFresnelTransmittance(Bsdf bsdf, float cosine) {
    float grazing = computeFresnelWeight(bsdf, cosine);
    return bsdf.eta < 1.0 && grazing == 1.0
               ? vec3(0)
               : bsdf.transmissionColor * getBaseLayerWeight(bsdf.surface.material, grazing);
}

vec4 computeLobeProbabilities(Bsdf bsdf) {
    Surface surface = bsdf.surface;
    float specular =
        getMaxComponent(bsdf.isSmooth || bsdf.eta < 1.0 ? computeFresnelReflectance(bsdf, surface.normalDotEye)
                                                        : computeSpecularAlbedo(surface));
    float specularTransmission = getMaxComponent(computeFresnelTransmittance(bsdf, surface.normalDotEye));
    if (!bsdf.isSmooth) {
        // Microfacets have other Fresnel terms than the macrosurface, so the lobes need a minimum probability.
        const float kMinLobeWeight = 0.1;
        specular = max(specular, bsdf.eta < 1.0 ? kMinLobeWeight : 0.0);
        specularTransmission = max(specularTransmission, kMinLobeWeight * getMaxComponent(bsdf.transmissionColor) *
                                                             getBaseLayerWeight(surface.material, 0.0));
    }
    vec4 lobeWeights =
        vec4(getMaxComponent(computeDiffuseAlbedo(surface)), specular,
             getMaxComponent(bsdf.translucentColor) * getBaseLayerWeight(surface.material, 0.0), specularTransmission);
    return lobeWeights / max(dot(lobeWeights, vec4(1)), 1e-30);
}

// For a hit from inside a volume, selects either the glass layer, which has total internal reflection, or the rest of
// `material`. `choice` is a uniform random number.
void chooseInnerLayer(inout Material material, float choice) {
    float glass = (1.0 - material.metallic) * material.transmission;
    material.transmission = choice < glass ? 1.0 : 0.0;
    material.metallic = choice < glass ? 0.0 : material.metallic / (1.0 - glass);
}

// `vertexNormal` and `normal` must be flipped to the side of `toEye`.
Bsdf makeBsdf(MaterialSample materialSample, vec3 vertexNormal, vec3 normal, vec3 toEye, bool front, float choice) {
    const float kMinCosine = 1e-3; // A shading normal may face away from the eye.
    normal = normalize(normal + max(kMinCosine - dot(normal, toEye), 0.0) * toEye);
    Material material = materialSample.material;
    float eta = 1.0;
    if (materialSample.ior > 1.001) {
        if (!front)
            chooseInnerLayer(material, choice);
        eta = front ? materialSample.ior : material.transmission > 0.0 ? 1.0 / materialSample.ior : 1.0;
    }
    vec3 transmissionColor = material.baseColor * material.transmission;
    float translucency = (1.0 - material.transmission) * materialSample.translucency.a;
    material.transmission += translucency;
    Bsdf bsdf = Bsdf(makeSurface(vec3(0), vertexNormal, normal, toEye, material),
                     materialSample.translucency.rgb * translucency, transmissionColor, eta,
                     material.roughness < kMinRoughness, vec4(0));
    bsdf.lobeProbabilities = computeLobeProbabilities(bsdf);
    return bsdf;
}

// Returns the microfacet BRDF times `cosine` without the Fresnel term (x), and the PDF of visible normal sampling (y).
vec2 evaluateMicrofacetLobe(Surface surface, float cosine, vec3 microfacetNormal) {
    float lobe = evaluateSpecularLobe(surface, cosine, min(dot(surface.normal, microfacetNormal), 1.0));
    return lobe *
           vec2(cosine, computeMaskingDenominator(surface, cosine) / (surface.normalDotEye + surface.eyeMasking));
}

BsdfEvaluation evaluateReflection(Bsdf bsdf, vec3 toLight, float cosine, bool withSpecular) {
    Surface surface = bsdf.surface;
    surface.alphaSquared = withSpecular ? surface.alphaSquared : 0.0;
    vec3 microfacetNormal = normalize(surface.toEye + toLight);
    vec2 lobe = evaluateMicrofacetLobe(surface, cosine, microfacetNormal);
    return BsdfEvaluation(bsdf.eta < 1.0 ? computeFresnelReflectance(bsdf, dot(microfacetNormal, toLight)) * lobe.x
                                         : reflectance(surface, toLight),
                          bsdf.lobeProbabilities.x * cosine / kPi + bsdf.lobeProbabilities.y * lobe.y);
}

BsdfEvaluation evaluateTransmission(Bsdf bsdf, vec3 toLight, float cosine) {
    Surface surface = bsdf.surface;
    vec3 microfacetNormal = normalize(surface.toEye + reflect(toLight, surface.normal));
    float baseLayerWeight =
        getBaseLayerWeight(surface.material, computeSchlickWeight(min(dot(microfacetNormal, surface.toEye), 1.0)));
    BsdfEvaluation sum = BsdfEvaluation(bsdf.translucentColor * (baseLayerWeight * cosine / kPi),
                                        bsdf.lobeProbabilities.z * cosine / kPi);
    if (bsdf.isSmooth)
        return sum;

    float jacobianRatio = 1.0; // The Jacobian of refraction relative to that of reflection, without eta squared.
    if (bsdf.eta != 1.0) {
        vec3 halfVector = (surface.toEye + bsdf.eta * toLight) * (bsdf.eta > 1.0 ? -1.0 : 1.0);
        microfacetNormal = normalize(halfVector);
        jacobianRatio = 4.0 * max(dot(microfacetNormal, surface.toEye), 0.0) *
                        max(-dot(microfacetNormal, toLight), 0.0) / dot(halfVector, halfVector);
    }
    vec2 lobe = evaluateMicrofacetLobe(surface, cosine, microfacetNormal) * jacobianRatio;
    return BsdfEvaluation(sum.value +
                              computeFresnelTransmittance(bsdf, abs(dot(microfacetNormal, surface.toEye))) * lobe.x,
                          sum.pdf + bsdf.lobeProbabilities.w * lobe.y * bsdf.eta * bsdf.eta);
}

// Evaluates the BSDF and its PDF for `toLight`, without delta lobes. A `punctual` light would then never appear in a
// mirror, so for it a smooth specular lobe uses the minimum roughness that floats resolve, as in forward+.
BsdfEvaluation evaluateBsdf(Bsdf bsdf, vec3 toLight, bool punctual) {
    float cosine = dot(bsdf.surface.normal, toLight);
    if (cosine > 0.0)
        return evaluateReflection(bsdf, toLight, cosine, punctual || !bsdf.isSmooth);
    return bsdf.lobeProbabilities.z + bsdf.lobeProbabilities.w > 0.0 ? evaluateTransmission(bsdf, toLight, -cosine)
                                                                     : BsdfEvaluation(vec3(0), 0.0);
}

// Returns an orthonormal basis whose third column is `normal` (Duff et al. 2017).
mat3 buildOrthonormalBasis(vec3 normal) {
    float side = normal.z < 0.0 ? -1.0 : 1.0;
    vec2 scaled = normal.xy / (side + normal.z);
    return mat3(vec3(1.0 - side * normal.x * scaled.x, -side * normal.x * scaled.y, -side * normal.x),
                vec3(-normal.x * scaled.y, side - normal.y * scaled.y, -normal.y), normal);
}

// Samples the GGX distribution of normals visible from `eye`, with spherical caps (Dupuy and Benyoub 2023). For an
// `alpha` of 1 at normal incidence, this is the cosine distribution.
vec3 sampleVisibleNormal(vec3 eye, float alpha, vec2 random) {
    vec3 stretch = vec3(alpha, alpha, 1);
    eye = normalize(eye * stretch);
    float z = 1.0 - random.y * (1.0 + eye.z);
    float angle = kPi * (2.0 * random.x - 1.0);
    return normalize((eye + vec3(sqrt(max(1.0 - z * z, 0.0)) * vec2(cos(angle), sin(angle)), z + 1e-7)) * stretch);
}

BsdfSample sampleBsdf(Bsdf bsdf, float choice, vec2 random) {
    Surface surface = bsdf.surface;
    vec4 lobeProbabilities = bsdf.lobeProbabilities;
    bool isTransmission = choice < lobeProbabilities.z + lobeProbabilities.w;
    bool diffuse = choice < lobeProbabilities.z ||
                   !isTransmission && choice < lobeProbabilities.z + lobeProbabilities.w + lobeProbabilities.x;

    mat3 frame = buildOrthonormalBasis(surface.normal);
    vec3 microfacetNormal = frame * sampleVisibleNormal(diffuse ? vec3(0, 0, 1) : surface.toEye * frame,
                                                        diffuse ? 1.0 : sqrt(surface.alphaSquared), random);
    bool isDelta = bsdf.isSmooth && !diffuse;
    microfacetNormal = isDelta ? surface.normal : microfacetNormal;
    vec3 direction = diffuse ? microfacetNormal : reflect(-surface.toEye, microfacetNormal);
    if (isTransmission)
        direction = diffuse || bsdf.eta == 1.0 ? reflect(direction, surface.normal)
                                               : refract(-surface.toEye, microfacetNormal, 1.0 / bsdf.eta);

    // Reject total internal reflection, and directions in the wrong hemisphere for the selected lobe.
    if (dot(direction, surface.normal) * (isTransmission ? -1.0 : 1.0) <= 0.0)
        return BsdfSample(surface.normal, vec3(0), 0.0);
    direction = normalize(direction);
    if (isDelta) {
        vec3 weight = isTransmission ? computeFresnelTransmittance(bsdf, surface.normalDotEye) / (bsdf.eta * bsdf.eta)
                                     : computeFresnelReflectance(bsdf, surface.normalDotEye);
        return BsdfSample(direction, weight / max(isTransmission ? lobeProbabilities.w : lobeProbabilities.y, 1e-6),
                          0.0);
    }
    BsdfEvaluation evaluation = evaluateBsdf(bsdf, direction, false);
    return BsdfSample(direction, evaluation.pdf > 0.0 ? evaluation.value / evaluation.pdf : vec3(0), evaluation.pdf);
}

#endif
