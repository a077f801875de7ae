#include "ply_file.h"
#include "scene_checks.h"

#include <myriad/core/file.h>

#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace myriad::test {
namespace {

class PlyTexture : public testing::Test {
protected:
    PlyTexture() {
        std::filesystem::create_directories(directory / "model/maps");
        writeFile(directory / "model/scan.png", encodePixelPng({200, 60, 30}));
        writeFile(directory / "model/maps/second page.png", encodePixelPng({7, 8, 9}));
    }

    Scene loadModel(const std::string& declarations, const std::string& body) const {
        Scene scene = loadAs(directory / "model/scan.ply", buildPly(declarations, body));
        EXPECT_TRUE(isSound(scene));
        return scene;
    }

    /// Loads a unit square's vertices and two textures, with the given rows of faces.
    Scene loadFaces(size_t faceCount, const std::string& rows) const {
        return loadModel("comment TextureFile scan.png\ncomment texturefile C:\\scans\\Maps\\second page.png \n" +
                             declareVertices(4) + declareFaces(faceCount) +
                             "property list uchar float texcoord\nproperty int texnumber\n",
                         "0 0 0\n1 0 0\n1 1 0\n0 1 1\n" + rows);
    }

    /// Loads a blue triangle with per-vertex UVs.
    Scene loadVertexUvs(const std::string& textureName, const char* uvNames) const {
        return loadModel("comment TextureFile " + textureName + "\n" + declareVertices(3) +
                             declareProperties("float", uvNames) + declareProperties("uchar", "r g b") +
                             declareFaces(1),
                         "0 0 0 0 0 0 0 255\n1 0 0 1 0.25 0 0 255\n0 1 0 0 1 0 0 255\n3 0 1 2\n");
    }

    static std::vector<vec2> getCornerUvs(const Mesh& mesh) {
        std::vector<vec2> uvs;
        uvs.reserve(mesh.indices.size());
        for (const uint32_t index : mesh.indices)
            uvs.push_back(mesh.vertices.at(index).uv);
        return uvs;
    }

    static const std::optional<Map>& getBaseColorMap(const Scene& scene, size_t meshIndex) {
        return scene.materials.at(scene.meshes.at(meshIndex).material).baseColorMap;
    }

    TemporaryDirectory directory;
};

TEST_F(PlyTexture, ReadsPerFaceUvs) {
    const Scene scene = loadModel("comment TextureFile scan.png\n" + declareVertices(3) + declareFaces(1) +
                                      "property list uchar float texcoord\n",
                                  "-1 -1 0\n1 -1 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0.5 1\n");
    EXPECT_EQ(getCornerUvs(scene.meshes.at(0)), (std::vector<vec2>{{0, 1}, {1, 1}, {0.5, 0}}));
    EXPECT_EQ(getMapTexel(scene, getBaseColorMap(scene, 0)), glm::u8vec4(200, 60, 30, 255));
    EXPECT_EQ(scene.materials.at(0).baseColor, vec4(1));
    EXPECT_EQ(scene.warnings, Lines());
}

TEST_F(PlyTexture, PerVertexUvsReplaceTheVertexColors) {
    for (const char* names : {"s t", "u v", "texture_u texture_v", "texture_s texture_t"}) {
        const Scene scene = loadVertexUvs("scan.png", names);
        EXPECT_EQ(getCornerUvs(scene.meshes.at(0)), (std::vector<vec2>{{0, 1}, {1, 0.75}, {0, 0}})) << names;
        EXPECT_EQ(getMapTexel(scene, getBaseColorMap(scene, 0)).r, 200);
        EXPECT_TRUE(scene.meshes[0].colors.empty());
    }
}

TEST_F(PlyTexture, EachTextureBecomesAMesh) {
    const Scene scene = loadFaces(2, "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0.5 0.5 0.25 0.25 0 1 0\n");
    ASSERT_EQ(scene.instances.size(), 2);
    EXPECT_EQ(getMapTexel(scene, getBaseColorMap(scene, 0)).r, 200);
    EXPECT_EQ(getCornerPositions(scene.meshes[0]), (std::vector<vec3>{{0, 0, 0}, {1, 1, 0}, {0, 1, 1}}));
    EXPECT_EQ(getCornerUvs(scene.meshes[0]), (std::vector<vec2>{{0.5, 0.5}, {0.25, 0.75}, {0, 0}}));
    EXPECT_EQ(getMapTexel(scene, getBaseColorMap(scene, 1)).r, 7);
    EXPECT_EQ(getCornerUvs(scene.meshes[1]), (std::vector<vec2>{{0, 1}, {1, 1}, {1, 0}}));
    EXPECT_EQ(scene.warnings, Lines());
}

TEST_F(PlyTexture, DefectiveFacesStayUntextured) {
    const Scene scene = loadFaces(5, "3 0 1 2 6 0 0 1 0 nan 1 0\n3 0 1 2 6 0 0 1 0 1 1 2\n3 0 1 2 2 0 0 0\n"
                                     "3 0 1 2 0 0\n3 0 1 2 6 0 0 1 0 1 1 -1\n");
    EXPECT_EQ(scene.meshes.at(0).indices.size(), 3);
    EXPECT_EQ(scene.meshes.at(1).indices.size(), 12);
    EXPECT_FALSE(getBaseColorMap(scene, 1));
    EXPECT_EQ(scene.images.size(), 1);
    EXPECT_EQ(scene.warnings, (Lines{"face 0: the UV is not finite, so it is replaced by (0, 0)",
                                     "face 1: texnumber 2 is out of range for 2 textures, so the face is untextured",
                                     "face 2: texcoord has 2 values for 3 corners, so the face is untextured"}));
}

TEST_F(PlyTexture, AnUnusableTextureLeavesTheVertexColors) {
    writeFile(directory / "outside.png", encodePixelPng({1, 2, 3}));
    for (const auto& [name, uvNames, cause] : {std::tuple{"absent.png", "s t", "absent.png: cannot read"},
                                               {"../outside.png", "s t", "outside the scene's"},
                                               {"scan.png", "p q", "the file has no texture coordinates"}}) {
        const Scene scene = loadVertexUvs(name, uvNames);
        EXPECT_FALSE(getBaseColorMap(scene, 0));
        EXPECT_EQ(scene.meshes[0].colors, std::vector(3, vec4(0, 0, 1, 1)));
        EXPECT_NE(scene.warnings.at(0).find(cause), std::string::npos) << scene.warnings[0];
    }
}

} // namespace
} // namespace myriad::test
