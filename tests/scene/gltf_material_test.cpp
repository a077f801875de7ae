#include "gltf_file.h"

#include <myriad/core/file.h>

#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

void addEmissiveMaterial(GltfFile& file, Json image) {
    file.add("materials", {{"emissiveTexture", {{"index", file.addTexture(std::move(image))}}}});
}

TEST(GltfMaterial, TheDefaultIsRoughWhiteMetal) {
    GltfFile file;
    file.set("/materials", "[{}]");
    const Scene scene = file.load();
    ASSERT_EQ(scene.materials.size(), 2);
    EXPECT_EQ(scene.meshes.at(0).material, 1);
    for (const Material& material : scene.materials) {
        EXPECT_EQ(material.baseColor, vec4(1));
        EXPECT_EQ(material.emissive, vec3(0));
        EXPECT_EQ(material.metallic, 1);
        EXPECT_EQ(material.roughness, 1);
        EXPECT_EQ(material.alphaCutoff, 0);
        EXPECT_FALSE(material.doubleSided);
    }
}

TEST(GltfMaterial, ReadsEveryFactorAndMap) {
    GltfFile file;
    for (int red = 10; red <= 60; red += 10)
        file.addTexture({{"bufferView", file.addView(encodePixelPng({red, 0, 0}))}});
    file.set("/materials/0", R"({
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.5, "roughnessFactor": 0,
                                 "baseColorTexture": {"index": 5}, "metallicRoughnessTexture": {"index": 4}},
        "normalTexture": {"index": 3, "scale": -2}, "occlusionTexture": {"index": 4, "strength": 0.75},
        "emissiveTexture": {"index": 1}, "emissiveFactor": [1, 0.5, 0], "doubleSided": true,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 6}}})");
    const Scene scene = file.load();
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(material.baseColor, vec4(0.1, 0.2, 0.3, 0.4));
    EXPECT_EQ(material.emissive, vec3(6, 3, 0));
    EXPECT_EQ(material.metallic, 0.5);
    EXPECT_EQ(material.roughness, 0);
    EXPECT_EQ(material.normalScale, -2);
    EXPECT_EQ(material.occlusionStrength, 0.75);
    EXPECT_TRUE(material.doubleSided);
    EXPECT_EQ(getMapTexel(scene, material.baseColorMap).r, 60);
    EXPECT_EQ(getMapTexel(scene, material.metallicRoughnessMap).r, 50);
    EXPECT_EQ(getMapTexel(scene, material.normalMap).r, 40);
    EXPECT_EQ(getMapTexel(scene, material.occlusionMap).r, 50);
    EXPECT_EQ(getMapTexel(scene, material.emissiveMap).r, 20);
    EXPECT_EQ(scene.images.size(), 4);
}

TEST(GltfMaterial, ReadsDiffuseTransmission) {
    GltfFile file;
    for (const int red : {10, 20})
        file.addTexture({{"bufferView", file.addView(encodePixelPng({red, 0, 0}))}});
    file.set("/materials/0", R"({"extensions": {"KHR_materials_diffuse_transmission": {
        "diffuseTransmissionFactor": 0.25, "diffuseTransmissionColorFactor": [1, 0.5, 0],
        "diffuseTransmissionTexture": {"index": 1}, "diffuseTransmissionColorTexture": {"index": 0}}}})");
    const Scene scene = file.load();
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(material.diffuseTransmission, 0.25);
    EXPECT_EQ(material.diffuseTransmissionColor, vec3(1, 0.5, 0));
    EXPECT_EQ(getMapTexel(scene, material.diffuseTransmissionMap).r, 20);
    EXPECT_EQ(getMapTexel(scene, material.diffuseTransmissionColorMap).r, 10);
}

TEST(GltfMaterial, ReadsPatternsAndRefusesAnUnknownOne) {
    GltfFile file;
    file.set("/materials/0", R"({"extensions": {"MYRIAD_materials_patterns": {
        "baseColor": {"type": "mandelbrot", "scale": 2, "color0": [1, 0, 0], "color1": [0, 0, 1]},
        "normal": {"type": "noise", "height": 0.5}}}})");
    const Material material = file.load().materials.at(0);
    EXPECT_EQ(material.baseColorPattern, (Pattern{Pattern::Kind::Mandelbrot, 2, {vec3(1, 0, 0), vec3(0, 0, 1)}}));
    EXPECT_EQ(material.normalPattern, (Pattern{.kind = Pattern::Kind::Noise, .height = 0.5}));
    file.set("/materials/0/extensions/MYRIAD_materials_patterns/normal/type", R"("plaid")");
    EXPECT_TRUE(failsWith([&] { file.load(); }, "plaid"));
}

TEST(GltfMaterial, ReadsAlphaModes) {
    GltfFile file;
    file.set("/materials", R"([{"alphaCutoff": 0.25}, {"alphaMode": "MASK"}, {"alphaMode": "MASK", "alphaCutoff": 0.25},
                               {"alphaMode": "BLEND", "alphaCutoff": 0.25}, {"alphaMode": "BLEND"}])");
    const Scene scene = file.load();
    const std::vector<float> expected{0, 0.5, 0.25, 0, 0};
    for (size_t i = 0; i < expected.size(); ++i) {
        EXPECT_EQ(scene.materials.at(i).alphaCutoff, expected[i]) << i;
        EXPECT_EQ(scene.materials.at(i).blended, i >= 3) << i;
    }
}

TEST(GltfMaterial, ReadsSamplers) {
    GltfFile file;
    addEmissiveMaterial(file, {{"bufferView", file.addView(encodePixelPng({1, 2, 3}))}});
    const auto sampling = [&] {
        const Map map = file.load().materials.at(0).emissiveMap.value();
        return std::tuple(map.wrapU, map.wrapV, map.nearest);
    };
    EXPECT_EQ(sampling(), std::tuple(Map::Wrap::Repeat, Map::Wrap::Repeat, false));
    file.set("/samplers/0", R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})");
    file.set("/textures/0/sampler", "0");
    EXPECT_EQ(sampling(), std::tuple(Map::Wrap::Clamp, Map::Wrap::Mirror, true));

    for (const auto& [filter, nearest, mipmapped] : {std::tuple{9728, true, false},
                                                     {9729, false, false},
                                                     {9984, true, true},
                                                     {9985, false, true},
                                                     {9986, true, true},
                                                     {9987, false, true}}) {
        file.json["samplers"][0]["minFilter"] = filter;
        const Map map = file.load().materials.at(0).emissiveMap.value();
        EXPECT_EQ(std::pair(map.nearestMinified, map.mipmapped), std::pair(nearest, mipmapped)) << filter;
    }
}

TEST(GltfMaterial, ImagesComeFromFilesViewsAndDataUris) {
    GltfFile file;
    writeFile(file.directory / "red é.png", encodePixelPng({10, 0, 0}));
    addEmissiveMaterial(file, {{"uri", "red%20%C3%A9.png"}});
    addEmissiveMaterial(file, {{"bufferView", file.addView(encodePixelPng({20, 0, 0}))}});
    addEmissiveMaterial(file, {{"uri", encodeDataUri("image/png", encodePixelPng({30, 0, 0}))}});
    const Scene scene = file.load();
    for (int i = 0; i < 3; ++i)
        EXPECT_EQ(getMapTexel(scene, scene.materials.at(i).emissiveMap).r, 10 * (i + 1));
}

TEST(GltfMaterial, ABadImageIsNamedAndTheSceneStillOpens) {
    GltfFile file;
    writeFile(file.directory / "cut.png", encodePixelPng({1, 2, 3}).substr(0, 45));
    writeFile(file.directory / "empty.png", "");
    for (const char* uri : {"absent.png", "cut.png", "empty.png", "data:image/png;base64,???"})
        addEmissiveMaterial(file, {{"uri", uri}});
    addEmissiveMaterial(file, {{"bufferView", file.addView(encodePixelPng({70, 0, 0}))}});
    file.addTexture({{"uri", "absent and unused.png"}});
    const Scene scene = file.load();

    const Lines causes{"absent.png: cannot read", "cut.png: ", "empty.png: ", "image 3 is left out: its data URI"};
    ASSERT_EQ(scene.warnings.size(), causes.size());
    for (size_t i = 0; i < causes.size(); ++i) {
        EXPECT_NE(scene.warnings[i].find(causes[i]), std::string::npos) << scene.warnings[i];
        EXPECT_FALSE(scene.materials.at(i).emissiveMap);
    }
    EXPECT_EQ(scene.images.size(), 1);
    EXPECT_EQ(getMapTexel(scene, scene.materials.at(4).emissiveMap).r, 70);
}

TEST(GltfMaterial, LeavesOutATextureWithoutAnImage) {
    GltfFile file;
    file.set("/textures/0", "{}");
    file.set("/materials/0/emissiveTexture/index", "0");
    EXPECT_EQ(file.load().warnings, Lines{"texture 0 is left out: it has no PNG, JPEG or WebP image"});
}

TEST(GltfMaterial, TakesTheFallbackOfAKtx2Texture) {
    GltfFile file;
    addEmissiveMaterial(file, {{"bufferView", file.addView(encodePixelPng({9, 0, 0}))}});
    file.set("/images/1/uri", R"("a.ktx2")");
    file.set("/textures/0/extensions/KHR_texture_basisu/source", "1");
    const Scene scene = file.load();
    EXPECT_EQ(getMapTexel(scene, scene.materials.at(0).emissiveMap).r, 9);
}

TEST(GltfMaterial, ReadsTheMaterialExtensions) {
    GltfFile file;
    for (int red = 1; red <= 3; ++red)
        file.addTexture({{"bufferView", file.addView(encodePixelPng({red, 0, 0}))}});
    file.set("/materials/0/extensions", R"({
        "KHR_materials_unlit": {}, "KHR_materials_ior": {"ior": 2.25},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 0.5, 0],
                                   "specularTexture": {"index": 0}, "specularColorTexture": {"index": 1}},
        "KHR_materials_transmission": {"transmissionFactor": 0.75, "transmissionTexture": {"index": 2}},
        "KHR_materials_volume": {"thicknessFactor": 3, "attenuationDistance": 7, "attenuationColor": [0, 0.25, 1]}})");
    file.set("/materials/1/extensions", R"({"KHR_materials_ior": {}, "KHR_materials_specular": {},
                                            "KHR_materials_transmission": {}, "KHR_materials_volume": {}})");
    const Scene scene = file.load();
    EXPECT_EQ(scene.materials.at(0), (Material{.metallic = 1,
                                               .unlit = true,
                                               .ior = 2.25,
                                               .specular = 0.5,
                                               .specularColor = {2, 0.5, 0},
                                               .transmission = 0.75,
                                               .thickness = 3,
                                               .attenuationColor = {0, 0.25, 1},
                                               .attenuationDistance = 7,
                                               .specularMap = Map{.image = 0},
                                               .specularColorMap = Map{.image = 1},
                                               .transmissionMap = Map{.image = 2}}));
    EXPECT_EQ(scene.materials.at(1), Material{.metallic = 1});
}

TEST(GltfMaterial, TransformsUvsAsTheExtensionsOwnExampleDoes) {
    GltfFile file;
    addEmissiveMaterial(file, {{"bufferView", file.addView(encodePixelPng({1, 2, 3}))}});
    file.set("/materials/0/emissiveTexture/extensions/KHR_texture_transform",
             R"({"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.25]})");
    const glm::mat3x2 transform = file.load().materials.at(0).emissiveMap.value().transform;
    // The unit square lands in the lower left quadrant of the image.
    EXPECT_TRUE(isNear({transform * vec3(1, 0, 1), 0}, {0, 0.5, 0}));
    EXPECT_TRUE(isNear({transform * vec3(0, 1, 1), 0}, {0.25, 1, 0}));
}

TEST(GltfMaterial, AnyTwoUvSetsBecomeTheFirstAndTheSecond) {
    GltfFile file;
    file.addTexture({{"bufferView", file.addView(encodePixelPng({1, 2, 3}))}});
    for (int set = 0; set < 5; ++set)
        file.setAttribute(("TEXCOORD_" + std::to_string(set)).c_str(), std::vector(3, vec2(set, 0)));
    file.primitive()["material"] = 0;
    file.set("/materials/0", R"({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 4}},
        "occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 2}}},
        "emissiveTexture": {"index": 0, "texCoord": 1}})");
    const Scene scene = file.load();
    EXPECT_EQ(scene.materials.at(0).occlusionMap.value().uvSet, 0);
    EXPECT_EQ(scene.meshes.at(0).vertices.at(0).uv.x, 2);
    EXPECT_EQ(scene.materials.at(0).baseColorMap.value().uvSet, 1);
    EXPECT_EQ(scene.meshes.at(0).secondUvs.at(0).x, 4);
    EXPECT_FALSE(scene.materials.at(0).emissiveMap);
    EXPECT_EQ(scene.warnings, Lines{"maps that use a material's third set of UVs are left out"});
}

} // namespace
} // namespace myriad::test
