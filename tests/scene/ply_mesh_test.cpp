#include "scene_checks.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace myriad::test {
namespace {

const std::string kPositions = "property double x\nproperty double y\nproperty double z\n";
const std::string kByteColors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string kIndexList = "property list uchar int vertex_indices\n";

/// A ladder in the plane z = 0: vertex i lies at (i / 2, 1 - i % 2).
const std::string kLadderHeader = "element vertex 6\n" + kPositions;
const std::string kLadder = "0 1 0\n0 0 0\n1 1 0\n1 0 0\n2 1 0\n2 0 0\n";

Scene loadPly(const std::string& declarations, const std::string& body) {
    const TemporaryDirectory directory;
    return loadAs(directory / "model.ply", "ply\nformat ascii 1.0\n" + declarations + "end_header\n" + body);
}

bool facesForward(const Mesh& mesh) {
    return std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) { return vertex.normal == vec3(0, 0, 1); });
}

TEST(PlyMesh, FacesCanComeFirstAndLeaveVerticesUnused) {
    const Scene scene =
        loadPly("element face 1\nproperty list uchar uint vertex_index\n" + kLadderHeader, "4 0 1 3 2\n" + kLadder);
    EXPECT_EQ(computeArea(scene.meshes.at(0)), 1);
    EXPECT_EQ(scene.bounds().max, dvec3(1, 1, 0));
    EXPECT_TRUE(facesForward(scene.meshes[0]));
    EXPECT_TRUE(scene.meshes[0].colors.empty());
    EXPECT_TRUE(isSound(scene));
}

TEST(PlyMesh, StripsRestartAndKeepOneWinding) {
    const std::string declarations = kLadderHeader + "element tristrips 1\n" + kIndexList;
    for (const char* strip : {"6 0 1 2 3 4 5", "10 0 1 2 -1 2 1 3 -1 3 2", "10 0 1 2 3 3 2 2 3 4 5"}) {
        const Mesh mesh = loadPly(declarations, kLadder + strip).meshes.at(0);
        EXPECT_EQ(computeArea(mesh), 0.5 * static_cast<double>(mesh.indices.size()) / 3) << strip;
        EXPECT_EQ(mesh.indices.size(), std::string_view(strip).ends_with('5') ? 12 : 6) << strip;
        EXPECT_TRUE(facesForward(mesh)) << strip;
    }
}

TEST(PlyMesh, KeepsNormalsAndDecodesColors) {
    const Scene scene =
        loadPly("element vertex 3\n" + kPositions + "property float nx\nproperty float ny\nproperty float nz\n" +
                    kByteColors + "element face 1\n" + kIndexList,
                "0 0 0 2 0 0 255 128 0\n1 0 0 0 0 0 0 0 0\n0 1 0 0 1 0 0 0 0\n3 0 1 2\n");
    const Mesh& mesh = scene.meshes.at(0);
    EXPECT_EQ(mesh.vertices.at(0).normal, vec3(1, 0, 0));
    EXPECT_EQ(mesh.vertices.at(1).normal, vec3(0, 0, 1));
    EXPECT_TRUE(isNear(vec3(mesh.colors.at(0)), {1, 0.2158605, 0}));
    EXPECT_EQ(scene.materials.at(0).baseColor, vec4(1));
}

TEST(PlyMesh, FacesCanHaveTheColors) {
    const Mesh mesh = loadPly(kLadderHeader + "element face 2\n" + kIndexList + kByteColors,
                              kLadder + "4 0 1 3 2 255 0 0\n3 2 3 5 0 0 255\n")
                          .meshes.at(0);
    ASSERT_EQ(mesh.indices.size(), 9);
    for (size_t i = 0; i < 9; ++i)
        EXPECT_EQ(mesh.colors.at(mesh.indices[i]), i < 6 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1)) << i;
}

TEST(PlyMesh, ASurveyIsUnlitPointsThatKeepTheirMillimetres) {
    const Scene scene = loadPly("element vertex 3\n" + kPositions + "element face 0\n",
                                "nan nan nan\n500000.001 -5400000.002 3\n500000.004 -5400000 3\n");
    EXPECT_EQ(scene.meshes.at(0).topology, Mesh::Topology::Points);
    EXPECT_EQ(scene.meshes[0].indices.size(), 2);
    EXPECT_TRUE(scene.materials.at(0).unlit);
    EXPECT_TRUE(isNear(scene.bounds().min, {500000.001, -5400000.002, 3}, 2e-4));
    EXPECT_TRUE(isSound(scene));
}

TEST(PlyMesh, RefusesABrokenFileWithItsLocation) {
    const auto refuses = [](const std::string& declarations, const std::string& body, const std::string& cause) {
        return failsWith([&] { loadPly(declarations, body); }, "model.ply: " + cause);
    };
    const std::string oneFace = kLadderHeader + "element face 1\n" + kIndexList;
    const std::string prefix = "no valid geometry remains: ";
    EXPECT_TRUE(refuses(oneFace, kLadder + "3 0 1 6", prefix + "face 0: the index 6 is out of range for 6 vertices"));
    EXPECT_TRUE(refuses(oneFace, kLadder + "3 0 1 -1", prefix + "face 0: the index -1 is out of range"));
    EXPECT_TRUE(
        refuses(oneFace, "inf" + kLadder.substr(1) + "3 0 1 2", prefix + "vertex 0: the position is not finite"));
    EXPECT_TRUE(refuses(kLadderHeader + "element face 1\n", kLadder, "the face element has no list of vertex_indices"));
    EXPECT_TRUE(refuses("element vertex 4000000000\n" + kPositions, kLadder, "the file is cut short"));
    EXPECT_TRUE(refuses("element vertex 0\n" + kPositions, "", "the file has no vertices"));
}

} // namespace
} // namespace myriad::test
