#include "scene_checks.h"

#include <myriad/core/file.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

using Texel = glm::u8vec4;

class ObjMaterial : public testing::Test {
protected:
    Scene loadWith(const std::string& statements) const {
        writeFile(directory / "model.mtl", "newmtl paint\n" + statements);
        return loadAs(directory / "model.obj", "mtllib model.mtl\nusemtl paint\n" + triangle);
    }
    Material loadMaterialWith(const std::string& statements) const { return loadWith(statements).materials.at(0); }

    TemporaryDirectory directory;
    std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n";
};

TEST_F(ObjMaterial, PhongBecomesADielectric) {
    EXPECT_EQ(loadMaterialWith("Kd 0.5 0.25 1\nKs 0.25 0.125 0\nNs 30\nKe 17 12 4\nd 0.5\nNi 1.25"),
              (Material{.baseColor = {0.5, 0.25, 1, 0.5},
                        .emissive = {17, 12, 4},
                        .roughness = 0.5,
                        .doubleSided = true,
                        .blended = true,
                        .ior = 1.25,
                        .specular = 0.5,
                        .specularColor = {1, 0.5, 0}}));
    EXPECT_EQ(loadMaterialWith("Kd 0.5 # grey\nNs 0\nNi 1"),
              (Material{.baseColor = {0.5, 0.5, 0.5, 1}, .doubleSided = true, .specular = 0}));
    EXPECT_EQ(loadMaterialWith("Ks 1 1 1\nillum 1").specular, 0);
    EXPECT_EQ(loadMaterialWith("Tr 0.25").baseColor, vec4(1, 1, 1, 0.75));
}

TEST_F(ObjMaterial, TrOfOneIsOpaque) {
    for (const char* statements : {"Kd 1 1 1\nKs 0 0 0\nTr 1\nillum 1", "Tr\t1.000000 # scan", "d 1\nTr 1", "Tr 0"}) {
        const Material material = loadMaterialWith(statements);
        EXPECT_EQ(material.baseColor, vec4(1)) << statements;
        EXPECT_FALSE(material.blended) << statements;
    }
    EXPECT_EQ(loadMaterialWith("Tr 1\nd 0.25").baseColor.a, 0.25);
    EXPECT_EQ(loadMaterialWith("d 0").baseColor.a, 0);
}

TEST_F(ObjMaterial, KeywordsAreCaseInsensitive) {
    writeFile(directory / "a.png", encodePixelPng({1, 2, 3}));
    const Scene scene = loadWith("KD 0.5 0.25 1\nmap_kd a.png");
    EXPECT_EQ(scene.materials.at(0).baseColor, vec4(0.5, 0.25, 1, 1));
    EXPECT_EQ(getMapTexel(scene, scene.materials[0].baseColorMap), Texel(1, 2, 3, 255));
}

TEST_F(ObjMaterial, AMalformedValueIsSkippedWithItsLineNumber) {
    for (const auto& [keyword, value] : {std::pair{"Kd", "0,5 0,5 0,5"}, {"d", "nan"}, {"Kd", "0.5 0.5"}}) {
        const Scene scene = loadWith(fmt::format("Ke 1 2 3\n{} {}", keyword, value));
        EXPECT_EQ(scene.materials.at(0).baseColor, vec4(1)) << value;
        EXPECT_EQ(scene.materials[0].emissive, vec3(1, 2, 3));
        EXPECT_EQ(
            scene.warnings,
            Lines{fmt::format("model.mtl, line 3: \"{}\" is not a valid value for {}, so the statement is skipped",
                              value, keyword)});
    }
}

TEST_F(ObjMaterial, AMissingLibraryDoesNotAffectTheNextOne) {
    writeFile(directory / "b.mtl", "newmtl blue\nKd 0 0 1\n");
    const Scene scene = loadAs(directory / "model.obj", "mtllib a.mtl b.mtl\nusemtl blue\n" + triangle);
    EXPECT_EQ(scene.materials.at(0).baseColor, vec4(0, 0, 1, 1));
    EXPECT_NE(scene.warnings.at(0).find("a.mtl: cannot read"), std::string::npos);
}

TEST_F(ObjMaterial, IllumMakesMirrorsAndGlass) {
    const Material mirror = loadMaterialWith("Kd 0 0 0\nKs 1 0.75 0.25\nillum 3");
    EXPECT_EQ(mirror.metallic, 1);
    EXPECT_EQ(mirror.baseColor, vec4(1, 0.75, 0.25, 1));
    EXPECT_EQ(loadMaterialWith("Kd 1 0 0\nKs 0.5 0.5 0.5\nillum 3").metallic, 0);

    const Material glass = loadMaterialWith("Kd 0 0 0\nTf 0.25 0.5 0.5\nd 0.1\nNi 2.5\nillum 7");
    EXPECT_EQ(glass.transmission, 1);
    EXPECT_EQ(glass.ior, 2.5);
    EXPECT_EQ(glass.baseColor, vec4(0.5, 1, 1, 1));
    EXPECT_EQ(loadMaterialWith("Tf 1 1 1\nillum 4").transmission, 0);
}

TEST_F(ObjMaterial, ThePbrKeysWinEvenAtZero) {
    EXPECT_EQ(loadMaterialWith("Ns 10\nPr 0\nPm 0.25\nillum 3"),
              (Material{.metallic = 0.25, .roughness = 0, .doubleSided = true}));
}

TEST_F(ObjMaterial, SeparateMapsArePackedAsInGltf) {
    writeFile(directory / "color.png", encodePixelPng({10, 20, 30}));
    writeFile(directory / "dark.png", encodePixelPng({40, 40, 40}));
    writeFile(directory / "light.png", encodePixelPng({200, 200, 200}));
    const Scene scene = loadWith("Kd 0 0 0\nmap_Kd color.png\nmap_d dark.png\nmap_Pr light.png\nmap_Pm dark.png\n"
                                 "map_Ke color.png\nmap_Ks color.png");
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(getMapTexel(scene, material.baseColorMap), Texel(10, 20, 30, 40));
    EXPECT_EQ(getMapTexel(scene, material.metallicRoughnessMap), Texel(255, 200, 40, 255));
    EXPECT_EQ(getMapTexel(scene, material.emissiveMap), Texel(10, 20, 30, 255));
    EXPECT_EQ(material.specularColorMap, material.emissiveMap);
    EXPECT_EQ(material.baseColor, vec4(1));
    EXPECT_EQ(material.emissive, vec3(1));
    EXPECT_EQ(vec3(material.metallic, material.roughness, material.alphaCutoff), vec3(1, 1, 0.5));
}

TEST_F(ObjMaterial, ABumpMapCountsOnlyIfItHoldsNormals) {
    writeFile(directory / "normals.png", encodePixelPng({128, 128, 255}));
    writeFile(directory / "heights.png", encodePixelPng({128, 128, 128}));
    const Material bumpy = loadMaterialWith("map_Bump -bm 0.5 normals.png");
    EXPECT_TRUE(bumpy.normalMap);
    EXPECT_EQ(bumpy.normalScale, 0.5);
    const Scene scene = loadWith("bump heights.png");
    EXPECT_FALSE(scene.materials.at(0).normalMap);
    EXPECT_TRUE(scene.warnings.at(0).ends_with("heights.png: it holds heights, and only normal maps are supported"));
}

TEST_F(ObjMaterial, MapOptionsWorkInUpwardV) {
    writeFile(directory / "a.png", encodePixelPng({1, 2, 3}));
    const Map map = loadMaterialWith("map_Kd -clamp on -s 2 3 1 -o 0.5 0.125 0 a.png").baseColorMap.value();
    EXPECT_EQ(map.wrapV, Map::Wrap::Clamp);
    // The file's (1, 0.25) is stored as (1, 0.75), and must land on the file's (2.5, 0.875).
    EXPECT_EQ(map.transform * vec3(1, 0.75, 1), vec2(2.5, 1 - 0.875));
}

TEST_F(ObjMaterial, FindsImagesByTheirWindowsNames) {
    std::filesystem::create_directory(directory / "Maps");
    writeFile(directory / "Maps/old oak é.png", encodePixelPng({1, 0, 0}));
    writeFile(directory / "old oak é.png", encodePixelPng({2, 0, 0}));
    for (const auto& [name, red] : {std::pair{R"(.\Maps\old oak é.png)", 1},
                                    {R"(MAPS\\Old Oak é.PNG)", 1},
                                    {R"(C:\Users\me\maps\old oak é.png)", 1},
                                    {R"(..\elsewhere\old oak é.png)", 2}}) {
        const Scene scene = loadWith(std::string("map_Kd ") + name);
        EXPECT_EQ(getMapTexel(scene, scene.materials.at(0).baseColorMap).r, red) << name;
    }
    EXPECT_NE(loadWith("map_Kd gone.png").warnings.at(0).find("gone.png: cannot read"), std::string::npos);
}

TEST_F(ObjMaterial, NamesCanHoldSpacesAndLibrariesCanBeMany) {
    writeFile(directory / "my paints.mtl", "newmtl Paint #1\nKd 1 0 0\nnewmtl Paint #2\nKd 0 1 0\n");
    writeFile(directory / "a.mtl", "newmtl unused\nmap_Kd gone.png\n");
    writeFile(directory / "b.mtl", "newmtl blue\nKd 0 0 1\n");
    std::string text = "mtllib .\\My Paints.MTL\nmtllib a.mtl b.mtl\n";
    for (const char* name : {"Paint #1", "Paint #2", "blue", "absent", "Paint #2"})
        text += std::string("usemtl ") + name + "\n" + triangle;
    const Scene scene = loadAs(directory / "model.obj", text);

    std::vector<std::pair<vec3, size_t>> colorsAndCorners;
    colorsAndCorners.reserve(scene.meshes.size());
    for (const Mesh& mesh : scene.meshes)
        colorsAndCorners.emplace_back(scene.materials.at(mesh.material).baseColor, mesh.indices.size());
    EXPECT_EQ(colorsAndCorners,
              (std::vector<std::pair<vec3, size_t>>{{vec3(0.8F), 3}, {{1, 0, 0}, 3}, {{0, 1, 0}, 6}, {{0, 0, 1}, 3}}));
    EXPECT_EQ(scene.warnings, Lines{"the material \"absent\" is in no library"});
}

} // namespace
} // namespace myriad::test
