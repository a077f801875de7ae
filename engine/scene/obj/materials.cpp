#include <myriad/scene/obj/materials.h>

#include <myriad/scene/file_lookup.h>
#include <myriad/scene/finite.h>
#include <myriad/scene/map_images.h>
#include <myriad/scene/obj/images.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace myriad::obj {
namespace {

using Kind = ImageRecipe::Kind;

/// Some programs write black for a colour that a map replaces.
vec3 convertColor(const float* rgb, const std::string& image = "") {
    const vec3 color = glm::max(finiteOr(glm::make_vec3(rgb), 0), 0.0F);
    return color == vec3(0) && !image.empty() ? vec3(1) : color;
}

vec3 normalizeHue(const vec3& color) {
    return getMaxComponent(color) > 0 ? color / getMaxComponent(color) : vec3(1);
}

float unitFactor(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

/// A Blinn-Phong lobe of exponent n is about as wide as a microfacet one with alpha^2 = 2 / (n + 2), and alpha is the
/// square of the roughness.
float convertExponentToRoughness(float exponent) {
    return std::pow(2 / (std::max(0.0F, exponent) + 2), 0.25F);
}

/// `illum` says which terms a material has.
void applyIllumination(const tinyobj::material_t& source, Material& material) {
    const vec3 specular = convertColor(source.specular, source.specular_texname);
    const bool hasHighlights = source.illum >= 2;
    const bool mirrors = source.illum == 3 || source.illum == 5 || source.illum == 8;
    const bool refracts = source.illum == 6 || source.illum == 7;
    if (refracts) {
        // Programs disagree on whether Tf is the light that passes or the light that is lost, but not on grey.
        material.baseColor = vec4(normalizeHue(convertColor(source.transmittance)), 1);
        material.blended = false;
        material.transmission = 1;
        material.thickness = 1;
    } else if (source.metallic != kUnspecified || source.roughness != kUnspecified) {
        return; // The PBR keys replace Ks.
    } else if (mirrors && getMaxComponent(specular) > getMaxComponent(vec3(material.baseColor))) {
        material.baseColor = vec4(glm::min(specular, 1.0F), material.baseColor.a);
        material.metallic = 1;
    } else {
        material.specular = hasHighlights ? unitFactor(2 * getMaxComponent(specular)) : 0;
        material.specularColor = normalizeHue(specular);
    }
}

Material convertFactors(const tinyobj::material_t& source) {
    const auto stated = [](float value, const std::string& image, float otherwise) {
        if (!image.empty())
            return 1.0F;
        return value == kUnspecified ? otherwise : unitFactor(value);
    };
    Material material{
        .baseColor = {glm::min(convertColor(source.diffuse, source.diffuse_texname), 1.0F),
                      unitFactor(source.dissolve)},
        .emissive = convertColor(source.emission, source.emissive_texname),
        .metallic = stated(source.metallic, source.metallic_texname, 0),
        .roughness = stated(source.roughness, source.roughness_texname, convertExponentToRoughness(source.shininess)),
        .doubleSided = true,
        .blended = source.dissolve < 1,
    };
    if (source.ior > 1 && std::isfinite(source.ior)) // Most files say 1 and mean nothing by it.
        material.ior = source.ior;
    applyIllumination(source, material);
    return material;
}

/// An MTL statement that names an image.
struct Slot {
    const std::string& name;
    const tinyobj::texture_option_t& options;
};

/// Makes maps whose images are numbers of recipes.
class MapMaker {
public:
    explicit MapMaker(const SceneDirectory& directory) : directory_(directory) {}

    std::optional<Map> make(const std::filesystem::path& start, Kind kind, Slot first, const Slot* second = nullptr) {
        const auto find = [&](const std::string& name) {
            return name.empty() ? std::filesystem::path() : findFile(directory_, start, name);
        };
        const ImageRecipe recipe{kind, find(first.name), find(second ? second->name : "")};
        if (recipe.first.empty() && recipe.second.empty())
            return std::nullopt;
        const auto [number, isNew] = numbers_.try_emplace(recipe, recipes.size());
        if (isNew)
            recipes.push_back(recipe);

        const tinyobj::texture_option_t& options = second && first.name.empty() ? second->options : first.options;
        const Map::Wrap wrap = options.clamp ? Map::Wrap::Clamp : Map::Wrap::Repeat;
        const vec2 scale = finiteOr(vec2(options.scale[0], options.scale[1]), 1);
        const vec2 offset = finiteOr(vec2(options.origin_offset[0], options.origin_offset[1]), 0);
        // The options are for a v that runs upward.
        return Map{.image = number->second,
                   .wrapU = wrap,
                   .wrapV = wrap,
                   .transform = {scale.x, 0, 0, scale.y, offset.x, 1 - scale.y - offset.y}};
    }

    std::vector<ImageRecipe> recipes;

private:
    const SceneDirectory& directory_;
    std::map<ImageRecipe, uint32_t> numbers_;
};

void addMaps(const MaterialSource& source, MapMaker& maker, Material& material) {
    const auto& [values, directory] = source;
    const Slot opacity{values.alpha_texname, values.alpha_texopt};
    const Slot metallic{values.metallic_texname, values.metallic_texopt};
    const bool hasNormals = !values.normal_texname.empty();
    const Slot normals =
        hasNormals ? Slot{values.normal_texname, values.normal_texopt} : Slot{values.bump_texname, values.bump_texopt};

    material.baseColorMap = maker.make(directory, opacity.name.empty() ? Kind::Plain : Kind::ColorAndOpacity,
                                       {values.diffuse_texname, values.diffuse_texopt}, &opacity);
    material.metallicRoughnessMap = maker.make(directory, Kind::RoughnessAndMetallic,
                                               {values.roughness_texname, values.roughness_texopt}, &metallic);
    material.normalMap = maker.make(directory, hasNormals ? Kind::Plain : Kind::Bump, normals);
    material.emissiveMap = maker.make(directory, Kind::Plain, {values.emissive_texname, values.emissive_texopt});
    material.specularColorMap = maker.make(directory, Kind::Plain, {values.specular_texname, values.specular_texopt});
    if (std::isfinite(normals.options.bump_multiplier))
        material.normalScale = normals.options.bump_multiplier;
    if (!opacity.name.empty() && !material.blended)
        material.alphaCutoff = 0.5F;
}

} // namespace

void addMaterials(std::span<const MaterialSource> sources, const SceneDirectory& directory, Scene& scene,
                  StagedProgress& progress) {
    MapMaker maker(directory);
    for (const MaterialSource& source : sources)
        addMaps(source, maker, scene.materials.emplace_back(convertFactors(source.values)));
    loadMapImages(scene, progress,
                  {.measure = [&](uint32_t recipe) { return maker.recipes[recipe].measure(directory); },
                   .load = [&](uint32_t recipe) { return maker.recipes[recipe].make(directory); },
                   .name = [](uint32_t) { return "an image"; }});
}

} // namespace myriad::obj
