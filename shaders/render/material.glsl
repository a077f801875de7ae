// Samples a fragment's normals and material from its draw's factors and maps.
#ifndef MYRIAD_MATERIAL_GLSL
#define MYRIAD_MATERIAL_GLSL
#include "../lighting/brdf.glsl"
#include "../lighting/normal_map.glsl"
#include "frame.glsl"
#include "maps.glsl"

#if !defined(RESOLVES_VISIBILITY)
layout(location = 2) centroid in vec3 smoothNormal;
layout(location = 3) in vec4 smoothTangent;
layout(location = 4) centroid in vec3 coveredOffset;
#endif

uniform sampler2D metallicRoughnessMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;
uniform sampler2D specularMap;
uniform sampler2D specularColorMap;
uniform sampler2D transmissionMap;

void sampleNormals(out vec3 vertexNormal, out vec3 normal) {
    vertexNormal = normalizeOr(smoothNormal, frame.view.backward);
    normal = vertexNormal;
    if (hasMap(kNormalMap))
        normal = applyNormalMap(vertexNormal, smoothTangent,
                                decodeNormalMap(sampleTexture(normalMap, kNormalMap), draw.normalScale));
    if (!isFrontFacing()) {
        vertexNormal = -vertexNormal;
        normal = -normal;
    }
}

Material sampleMaterial(vec3 baseColor) {
    vec4 texel = sampleMap(metallicRoughnessMap, kMetallicRoughnessMap);
    Material material = plainMaterial(baseColor, draw.metallic * texel.b, draw.roughness * texel.g);
    if (kExtended != 0u) {
        setDielectricSpecular(material, draw.dielectricF0 * sampleMap(specularColorMap, kSpecularColorMap).rgb,
                              draw.specular * sampleMap(specularMap, kSpecularMap).a);
        material.transmission = draw.transmission * sampleMap(transmissionMap, kTransmissionMap).r;
    }
    return material;
}

// Returns the fraction of its pixel that a transparent surface covers.
float computeCoverage(float alpha) {
    return draw.blended != 0u ? clamp(alpha, 0.0, 1.0) : step(draw.alphaCutoff, alpha);
}

float sampleOcclusion() {
    return mix(1.0, sampleMap(occlusionMap, kOcclusionMap).r, draw.occlusionStrength);
}

vec3 sampleEmission() {
    return draw.emissive * sampleMap(emissiveMap, kEmissiveMap).rgb;
}

#endif
