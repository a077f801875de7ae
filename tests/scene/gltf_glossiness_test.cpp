#include "gltf_file.h"

#include <string>
#include <string_view>

namespace myriad::test {
namespace {

/// Returns an uncompressed 1x1 TGA image, which unlike encodePixelPng has an alpha channel.
std::string encodeTga(glm::u8vec4 texel) {
    return toBytes<uint8_t>(
        {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, texel.b, texel.g, texel.r, texel.a});
}

void addGlossinessMaterial(GltfFile& file, std::string_view fields) {
    file.set("/extensionsRequired", R"(["KHR_materials_pbrSpecularGlossiness"])");
    file.json["extensionsUsed"] = file.json["extensionsRequired"];
    file.add("materials", {{"extensions", {{"KHR_materials_pbrSpecularGlossiness", Json::parse(fields)}}}});
}

TEST(GltfGlossiness, FactorsBecomeADielectricWithThatF0) {
    GltfFile file;
    addGlossinessMaterial(file, R"({"diffuseFactor": [0.8, 0.1, 0.1, 1], "specularFactor": [0, 0, 0],
                                    "glossinessFactor": 0})");
    addGlossinessMaterial(file, R"({"diffuseFactor": [0, 0, 0, 0.5], "specularFactor": [1, 0.75, 0.25],
                                    "glossinessFactor": 0.75})");
    addGlossinessMaterial(file, "{}");
    const Scene scene = file.load();
    EXPECT_EQ(scene.materials.at(0), (Material{.baseColor = {0.8, 0.1, 0.1, 1}, .ior = 0, .specularColor = vec3(0)}));
    EXPECT_EQ(scene.materials.at(1),
              (Material{.baseColor = {0, 0, 0, 0.5}, .roughness = 0.25, .ior = 0, .specularColor = {1, 0.75, 0.25}}));
    EXPECT_EQ(scene.materials.at(2), (Material{.roughness = 0, .ior = 0}));
    EXPECT_EQ(scene.warnings, Lines());
}

TEST(GltfGlossiness, TexturesReplaceTheFallbackAndBakeRoughness) {
    GltfFile file;
    file.addTexture({{"bufferView", file.addView(encodePixelPng({10, 20, 30}))}});
    file.addTexture({{"bufferView", file.addView(encodeTga({40, 50, 60, 200}))}});
    addGlossinessMaterial(file, R"({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}})");
    addGlossinessMaterial(file, R"({"glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 1,
                                    "extensions": {"KHR_texture_transform": {"scale": [2, 3]}}}})");
    file.set("/materials/1/pbrMetallicRoughness", R"({"baseColorTexture": {"index": 0}})");
    const Scene scene = file.load();

    const Material& first = scene.materials.at(0);
    EXPECT_EQ(getMapTexel(scene, first.baseColorMap), glm::u8vec4(10, 20, 30, 255));
    EXPECT_EQ(getMapTexel(scene, first.specularColorMap), glm::u8vec4(40, 50, 60, 200));
    EXPECT_EQ(getMapTexel(scene, first.metallicRoughnessMap).g, 55);
    EXPECT_EQ(first.roughness, 1);
    EXPECT_EQ(first.metallic, 0);

    const Material& second = scene.materials.at(1);
    EXPECT_FALSE(second.baseColorMap);
    EXPECT_EQ(getMapTexel(scene, second.metallicRoughnessMap).g, 155);
    EXPECT_EQ(second.metallicRoughnessMap->transform * vec3(1), vec2(2, 3));
}

TEST(GltfGlossiness, AMalformedFactorKeepsTheFallbackColor) {
    GltfFile file;
    addGlossinessMaterial(file, R"({"diffuseFactor": [1, 0, 0]})");
    file.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0, 1, 0, 1]");
    const Scene scene = file.load();
    EXPECT_EQ(scene.materials.at(0).baseColor, vec4(0, 1, 0, 1));
    EXPECT_TRUE(scene.warnings.at(0).ends_with("diffuseFactor has 3 numbers instead of 4"));
}

TEST(GltfGlossiness, AMissingImageKeepsTheGlossinessFactor) {
    GltfFile file;
    file.addTexture({{"uri", "absent.png"}});
    addGlossinessMaterial(file, R"({"glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 0}})");
    const Scene scene = file.load();
    EXPECT_EQ(scene.materials.at(0), (Material{.roughness = 0.25, .ior = 0}));
    EXPECT_EQ(scene.warnings.size(), 1);
}

} // namespace
} // namespace myriad::test
