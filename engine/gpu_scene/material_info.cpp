#include <myriad/gpu_scene/material_info.h>

#include <algorithm>

namespace myriad {
namespace {

static_assert(offsetof(gpu::MaterialRecord, diffuseTransmissionColor) == gpu::kTranslucencyEntry * sizeof(uvec4) &&
              offsetof(gpu::MaterialRecord, absorption) == gpu::kVolumeEntry * sizeof(uvec4) &&
              offsetof(gpu::MaterialRecord, doubleSided) == gpu::kSidesEntry * sizeof(uvec4) &&
              offsetof(gpu::MaterialRecord, colorPattern) == gpu::kColorPatternEntry * sizeof(uvec4) &&
              sizeof(gpu::MaterialRecord) == gpu::kEntriesPerMaterial * sizeof(uvec4));
static_assert(gpu::kChecker + static_cast<uint32_t>(Pattern::Kind::Noise) == gpu::kNoise &&
              gpu::kChecker + static_cast<uint32_t>(Pattern::Kind::Mandelbrot) == gpu::kMandelbrot);
static_assert(static_cast<uint32_t>(Map::Wrap::Repeat) == gpu::kWrapRepeat &&
              static_cast<uint32_t>(Map::Wrap::Mirror) == gpu::kWrapMirror);

bool transmitsLight(const Material& material) {
    return !material.unlit && (material.transmission > 0 || material.diffuseTransmission > 0);
}

bool usesExtensions(const Material& material) {
    const Material core;
    return material.unlit || material.ior != core.ior || material.specular != core.specular ||
           material.specularColor != core.specularColor || material.specularMap || material.specularColorMap ||
           material.transmission > 0;
}

uint32_t packPatternKind(const std::optional<Pattern>& pattern) {
    return pattern ? gpu::kChecker + static_cast<uint32_t>(pattern->kind) : gpu::kNoPattern;
}

gpu::MaterialInfo packFactors(const Material& material) {
    const float reflectivity = (material.ior - 1) / (material.ior + 1);
    return {.baseColor = material.baseColor,
            .emissive = material.emissive,
            .alphaCutoff = material.alphaCutoff,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .normalScale = material.normalScale,
            .occlusionStrength = material.occlusionStrength,
            .dielectricF0 = reflectivity * reflectivity * material.specularColor,
            .specular = material.specular,
            .attenuation = material.attenuationColor,
            .transmission = material.unlit ? 0 : material.transmission,
            .unlit = material.unlit,
            .blended = material.blended};
}

gpu::MapInfo packMap(const Map& map, Encoding encoding) {
    const glm::mat2x3 rows = glm::transpose(map.transform);
    return {.uRow = rows[0],
            .vRow = rows[1],
            .flags = static_cast<uint32_t>(map.wrapU) | static_cast<uint32_t>(map.wrapV) << 2U |
                     (map.nearest ? gpu::kMapNearest : 0) | (encoding == Encoding::Srgb ? gpu::kMapSrgb : 0) |
                     (map.uvSet > 0 ? gpu::kMapOnSecondUvs : 0) | (map.mipmapped ? gpu::kMapMipmapped : 0)};
}

} // namespace

void SceneFeatures::include(const Material& material) {
    hasExtensions |= usesExtensions(material) || hasUvTransforms(material);
    hasTransparency |= isTransparent(material);
    hasEmission |= material.emissive != vec3(0);
    hasAlphaTest |= material.hasHoles();
    hasMaps |= std::ranges::any_of(kMapSlots, [&](const MapSlot& slot) { return (material.*slot.map).has_value(); });
    hasPatterns |= material.baseColorPattern || material.normalPattern;
    hasTransmission |= transmitsLight(material);
    hasThinGlass |= material.transmission > 0 && !enclosesVolume(material);
}

bool enclosesVolume(const Material& material) {
    return transmitsLight(material) && material.thickness > 0;
}

bool hasUvTransforms(const Material& material) {
    return std::ranges::any_of(kMapSlots, [&](const MapSlot& slot) {
        const std::optional<Map>& map = material.*slot.map;
        return map && (map->uvSet > 0 || map->transform != Map().transform);
    });
}

gpu::MaterialRecord packMaterial(const Material& material) {
    const Pattern color = material.baseColorPattern.value_or(Pattern());
    const Pattern normal = material.normalPattern.value_or(Pattern());
    gpu::MaterialRecord record{
        .factors = packFactors(material),
        .diffuseTransmissionColor = material.diffuseTransmissionColor,
        .diffuseTransmission = material.diffuseTransmission,
        .absorption = -glm::log(glm::max(material.attenuationColor, 1e-30F)) / material.attenuationDistance,
        .ior = enclosesVolume(material) ? std::max(material.ior, 1.0F) : 0,
        .doubleSided = material.doubleSided,
        .normalPattern = packPatternKind(material.normalPattern),
        .normalPatternScale = normal.scale,
        .normalPatternHeight = normal.height,
        .colorPattern = {color.colors[0], packPatternKind(material.baseColorPattern), color.colors[1], color.scale}};
    for (size_t i = 0; i < kMapSlots.size(); ++i)
        record.maps[i] = packMap((material.*kMapSlots[i].map).value_or(Map()), kMapSlots[i].encoding);
    return record;
}

} // namespace myriad
