// Evaluates a material at a point: its factors times its maps and patterns.
#ifndef MYRIAD_TRACE_MATERIALS_GLSL
#define MYRIAD_TRACE_MATERIALS_GLSL
#include "alpha_test.glsl"
#include "material_sample.glsl"
#include "patterns.glsl"
#include "surface_point.glsl"

uvec4 loadMaterialEntry(uint material, uint entry) {
    return loadEntry(sceneData, getMaterialAddress(material) + entry);
}

vec4 loadMaterialFloats(uint material, uint entry) {
    return uintBitsToFloat(loadMaterialEntry(material, entry));
}

MaterialInfo getFactors(uint material) {
    MaterialInfo factors = loadFactors(getMaterialAddress(material));
    factors.maps = kHasMaps != 0u ? factors.maps : 0u;
    return factors;
}

MapInfo getMapInfo(SurfacePoint point, uint map) {
    return loadMapInfo(getMaterialAddress(point.material) + kFirstMapEntry, map);
}

vec3 evaluateEmission(SurfacePoint point, bool isFrontFace) {
    MaterialInfo factors = getFactors(point.material);
    if (factors.emissive == vec3(0) || !isFrontFace && loadMaterialEntry(point.material, kSidesEntry).x == 0u)
        return vec3(0);
    bool hasMap = (factors.maps >> kEmissiveMap & 1u) != 0u;
    return factors.emissive * (hasMap ? sampleAtlas(getMapInfo(point, kEmissiveMap), point.uvs).rgb : vec3(1));
}

vec3 loadAbsorption(uint material) {
    return loadMaterialFloats(material, kVolumeEntry).rgb;
}

// One lookup in a loop serves all maps, which reduces the code size and the divergence between threads.
void applyMaps(SurfacePoint point, mat2x4 footprint, inout MaterialInfo factors, inout vec4 translucency,
               inout vec3 tangentNormal) {
    for (uint maps = factors.maps & ~(1u << kEmissiveMap); maps != 0u; maps &= maps - 1u) {
        uint map = uint(findLSB(maps));
        vec4 texel = filterAtlas(getMapInfo(point, map), point.uvs, footprint);
        factors.baseColor *= map == kBaseColorMap ? texel : vec4(1);
        factors.metallic *= map == kMetallicRoughnessMap ? texel.b : 1.0;
        factors.roughness *= map == kMetallicRoughnessMap ? texel.g : 1.0;
        factors.specular *= map == kSpecularMap ? texel.a : 1.0;
        factors.dielectricF0 *= map == kSpecularColorMap ? texel.rgb : vec3(1);
        factors.transmission *= map == kTransmissionMap ? texel.r : 1.0;
        translucency.a *= map == kDiffuseTransmissionMap ? texel.a : 1.0;
        translucency.rgb *= map == kDiffuseTransmissionColorMap ? texel.rgb : vec3(1);
        tangentNormal = map == kNormalMap ? decodeNormalMap(texel, factors.normalScale) : tangentNormal;
    }
}

void applyPatterns(SurfacePoint point, inout vec4 baseColor, inout vec3 tangentNormal) {
    uvec4 firstEntry = loadMaterialEntry(point.material, kColorPatternEntry);
    vec4 secondEntry = loadMaterialFloats(point.material, kColorPatternEntry + 1u);
    if (firstEntry.w != kNoPattern)
        baseColor.rgb *= evaluatePatternColor(
            PatternInfo(uintBitsToFloat(firstEntry.rgb), firstEntry.w, secondEntry.rgb, secondEntry.w), point.uvs.xy);
    uvec4 normalPattern = loadMaterialEntry(point.material, kSidesEntry);
    if (normalPattern.y != kNoPattern)
        tangentNormal.xy -= tangentNormal.z * uintBitsToFloat(normalPattern.w) *
                            computePatternGradient(normalPattern.y, point.uvs.xy * uintBitsToFloat(normalPattern.z));
}

// `footprint` holds the screen-space derivatives of the UVs. Zeros disable filtering.
MaterialSample sampleMaterialAt(SurfacePoint point, mat2x4 footprint) {
    MaterialInfo factors = getFactors(point.material);
    vec4 translucency = loadMaterialFloats(point.material, kTranslucencyEntry);
    vec3 tangentNormal = vec3(0, 0, 1);
    applyMaps(point, footprint, factors, translucency, tangentNormal);
    if (kHasPatterns != 0u)
        applyPatterns(point, factors.baseColor, tangentNormal);

    MaterialSample materialSample =
        MaterialSample(plainMaterial(factors.baseColor.rgb * point.color.rgb, factors.metallic, factors.roughness),
                       point.vertexNormal, vec4(0), 0.0, factors.unlit != 0u);
    setDielectricSpecular(materialSample.material, factors.dielectricF0, factors.specular);
    if (kHasMaps != 0u || kHasPatterns != 0u)
        materialSample.normal = applyNormalMap(point.vertexNormal, point.tangent, tangentNormal);
    if (kHasTransmission != 0u) {
        materialSample.material.transmission = factors.transmission;
        materialSample.translucency = translucency;
        materialSample.ior = loadMaterialFloats(point.material, kVolumeEntry).a;
    }
    return materialSample;
}

#endif
