#include <myriad/scene/gltf/materials.h>

#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/transforms.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string_view>

namespace myriad::gltf {
namespace {

Map::Wrap convertWrap(int wrap) {
    switch (wrap) {
    case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE: return Map::Wrap::Clamp;
    case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT: return Map::Wrap::Mirror;
    default: return Map::Wrap::Repeat;
    }
}

void applySampler(const tinygltf::Sampler& sampler, Map& map) {
    const int filter = sampler.minFilter;
    map.wrapU = convertWrap(sampler.wrapS);
    map.wrapV = convertWrap(sampler.wrapT);
    map.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    map.nearestMinified = filter == TINYGLTF_TEXTURE_FILTER_NEAREST ||
                          filter == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
                          filter == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
    map.mipmapped = filter != TINYGLTF_TEXTURE_FILTER_NEAREST && filter != TINYGLTF_TEXTURE_FILTER_LINEAR;
}

glm::mat3x2 convertUvTransform(const Fields& fields) {
    const glm::mat3x2 transform = composeUvTransform(fields.vector("offset", dvec2(0)), fields.number("rotation", 0),
                                                     fields.vector("scale", dvec2(1)));
    if (!fitsFloats(mat4(transform)))
        throw Error("a texture transform is too large");
    return transform;
}

/// Converts a texture reference, whether it stands in the core of a material or in an extension.
struct MapConverter {
    const Document& document;
    std::vector<std::string>& warnings;

    template <class TextureInfo>
    std::optional<Map> operator()(const TextureInfo& info) const {
        return convert(info.index, info.texCoord, Fields(info.extensions, kTextureTransformExtension));
    }

    std::optional<Map> operator()(const Fields& info) const {
        return convert(info.index("index"), info.index("texCoord", 0), info["extensions"][kTextureTransformExtension]);
    }

    std::optional<Map> convert(int index, int uvSet, const Fields& transform) const {
        if (index < 0)
            return std::nullopt;
        try {
            return convertTexture(itemAt(document.model.textures, index, "texture"), uvSet, transform);
        } catch (const Error& error) {
            warnings.push_back(fmt::format("texture {} is left out: {}", index, error.what()));
            return std::nullopt;
        }
    }

    Map convertTexture(const tinygltf::Texture& texture, int uvSet, const Fields& transform) const {
        int image = Fields(texture.extensions, kWebpExtension).index("source");
        if (image < 0 || (image >= std::ssize(document.images) && texture.source >= 0))
            image = texture.source;
        if (image < 0)
            throw Error("it has no PNG, JPEG or WebP image");
        itemAt(document.images, image, "image");
        Map map{.image = static_cast<uint32_t>(image),
                .uvSet = static_cast<uint32_t>(transform.index("texCoord", uvSet)),
                .transform = convertUvTransform(transform)};
        if (texture.sampler >= 0)
            applySampler(itemAt(document.model.samplers, texture.sampler, "sampler"), map);
        return map;
    }
};

float saturate(double factor) {
    return static_cast<float>(std::clamp(factor, 0.0, 1.0));
}

Material convertCore(const tinygltf::Material& source, const MapConverter& convertMap) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const double cutoff = std::clamp(source.alphaCutoff, 0.0, 2.0); // Anything above 1 hides the surface.
    return {
        .baseColor = glm::clamp(vectorOr(pbr.baseColorFactor, dvec4(1), "a base color"), 0.0, 1.0),
        .emissive = glm::max(vectorOr(source.emissiveFactor, dvec3(0), "an emissive factor"), 0.0),
        .metallic = saturate(pbr.metallicFactor),
        .roughness = saturate(pbr.roughnessFactor),
        .normalScale = static_cast<float>(source.normalTexture.scale),
        .occlusionStrength = saturate(source.occlusionTexture.strength),
        .alphaCutoff = source.alphaMode == "MASK" ? static_cast<float>(cutoff) : 0,
        .doubleSided = source.doubleSided,
        .blended = source.alphaMode == "BLEND",
        .baseColorMap = convertMap(pbr.baseColorTexture),
        .metallicRoughnessMap = convertMap(pbr.metallicRoughnessTexture),
        .normalMap = convertMap(source.normalTexture),
        .occlusionMap = convertMap(source.occlusionTexture),
        .emissiveMap = convertMap(source.emissiveTexture),
    };
}

std::optional<Pattern> convertPattern(const Fields& fields) {
    static constexpr std::array<std::string_view, 3> kKinds{"checker", "noise", "mandelbrot"};
    constexpr double kLargest = 1e6;
    if (!fields.exist())
        return std::nullopt;
    const std::string_view type = fields.text("type", "");
    const auto* const kind = std::ranges::find(kKinds, type);
    if (kind == kKinds.end())
        throw Error("a pattern's type is \"{}\", where checker, noise or mandelbrot is expected", type);
    const Pattern plain;
    return Pattern{.kind = static_cast<Pattern::Kind>(kind - kKinds.begin()),
                   .scale = static_cast<float>(std::clamp(fields.number("scale", plain.scale), 0.0, kLargest)),
                   .colors = {glm::clamp(fields.vector("color0", dvec3(plain.colors[0])), 0.0, 1.0),
                              glm::clamp(fields.vector("color1", dvec3(plain.colors[1])), 0.0, 1.0)},
                   .height =
                       static_cast<float>(std::clamp(fields.number("height", plain.height), -kLargest, kLargest))};
}

void applyExtensions(const tinygltf::ExtensionMap& extensions, const MapConverter& convertMap, Material& material) {
    const double strength = Fields(extensions, kEmissiveStrengthExtension).number("emissiveStrength", 1);
    material.emissive = dvec3(material.emissive) * std::max(strength, 0.0);
    material.unlit = Fields(extensions, kUnlitExtension).exist();

    const double ior = Fields(extensions, kIorExtension).number("ior", material.ior);
    material.ior = ior == 0 ? 0 : static_cast<float>(std::max(ior, 1.0));

    const Fields specular(extensions, kSpecularExtension);
    material.specular = saturate(specular.number("specularFactor", 1));
    material.specularColor = glm::max(specular.vector("specularColorFactor", dvec3(1)), 0.0);
    material.specularMap = convertMap(specular["specularTexture"]);
    material.specularColorMap = convertMap(specular["specularColorTexture"]);

    const Fields transmission(extensions, kTransmissionExtension);
    material.transmission = saturate(transmission.number("transmissionFactor", 0));
    material.transmissionMap = convertMap(transmission["transmissionTexture"]);

    const Fields translucency(extensions, kDiffuseTransmissionExtension);
    material.diffuseTransmission = saturate(translucency.number("diffuseTransmissionFactor", 0));
    material.diffuseTransmissionColor =
        glm::clamp(translucency.vector("diffuseTransmissionColorFactor", dvec3(1)), 0.0, 1.0);
    material.diffuseTransmissionMap = convertMap(translucency["diffuseTransmissionTexture"]);
    material.diffuseTransmissionColorMap = convertMap(translucency["diffuseTransmissionColorTexture"]);

    const Fields patterns(extensions, kPatternsExtension);
    material.baseColorPattern = convertPattern(patterns["baseColor"]);
    material.normalPattern = convertPattern(patterns["normal"]);

    const Fields volume(extensions, kVolumeExtension);
    material.thickness = static_cast<float>(std::max(volume.number("thicknessFactor", 0), 0.0));
    material.attenuationColor = glm::clamp(volume.vector("attenuationColor", dvec3(1)), 0.0, 1.0);
    if (const auto distance = static_cast<float>(volume.number("attenuationDistance", 0)); distance > 0)
        material.attenuationDistance = distance;
}

/// Replaces the metallic-roughness fallback. An IOR of 0 makes the dielectric's F0 equal to specularColor, which is the
/// specular-glossiness model. bakeGlossinessMaps adds the roughness map once the images are decoded.
void applySpecularGlossiness(const Fields& fields, const MapConverter& convertMap, Material& material) {
    try {
        const dvec4 diffuse = fields.vector("diffuseFactor", dvec4(1));
        material.specularColor = glm::clamp(fields.vector("specularFactor", dvec3(1)), 0.0, 1.0);
        material.baseColor = glm::clamp(diffuse, 0.0, 1.0);
    } catch (const Error& error) {
        convertMap.warnings.push_back(
            fmt::format("the diffuse and specular factors of a material are ignored: {}", error.what()));
        material.specularColor = vec3(0.04F); // The F0 of glTF's default dielectric.
    }
    material.baseColorMap = convertMap(fields["diffuseTexture"]);
    material.metallic = 0;
    material.roughness = 1 - saturate(fields.number("glossinessFactor", 1));
    material.metallicRoughnessMap.reset();
    material.ior = 0;
    material.specular = 1;
    material.specularMap.reset();
    material.specularColorMap = convertMap(fields["specularGlossinessTexture"]);
}

} // namespace

void addMaterials(const Document& document, Scene& scene) {
    const MapConverter convertMap{document, scene.warnings};
    for (const tinygltf::Material& source : document.model.materials) {
        Material material = convertCore(source, convertMap);
        applyExtensions(source.extensions, convertMap, material);
        if (const Fields fields(source.extensions, kSpecularGlossinessExtension); fields.exist())
            applySpecularGlossiness(fields, convertMap, material);
        if (!isFinite(vec4(material.emissive, material.normalScale)) ||
            !isFinite(vec3(getMaxComponent(material.specularColor), material.ior, material.thickness)))
            throw Error("a factor of material {} is too large", scene.materials.size());
        scene.materials.push_back(material);
    }
}

UvSets renumberUvSets(Material& material, std::vector<std::string>& warnings) {
    std::set<uint32_t> kept;
    for (const auto slot : kMaterialMaps) {
        std::optional<Map>& map = material.*slot;
        if (map && kept.size() < 2) {
            kept.insert(map->uvSet);
        } else if (map && !kept.contains(map->uvSet)) {
            warnings.emplace_back("maps that use a material's third set of UVs are left out");
            map.reset();
        }
    }
    if (kept.empty())
        return {};
    for (const auto slot : kMaterialMaps)
        if (std::optional<Map>& map = material.*slot)
            map->uvSet = map->uvSet == *kept.begin() ? 0 : 1;
    return {.first = *kept.begin(), .second = kept.size() == 2 ? std::optional(*kept.rbegin()) : std::nullopt};
}

} // namespace myriad::gltf
