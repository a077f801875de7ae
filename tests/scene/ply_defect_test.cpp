#include "ply_file.h"
#include "scene_checks.h"

#include <fmt/core.h>

#include <cmath>
#include <string>
#include <vector>

namespace myriad::test {
namespace {

const std::string kQuadRows = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";

Scene loadDefectivePly(const std::string& declarations, const std::string& body, const char* format = "ascii") {
    Scene scene = loadTemporaryFile("a.ply", buildPly(declarations, body, format));
    EXPECT_TRUE(isSound(scene));
    return scene;
}

TEST(PlyDefect, ANonFinitePositionSkipsItsFaces) {
    for (const char* position : {"nan nan nan\n", "0 1e99 0\n", "-1.#IND 0 0\n"}) {
        const Scene scene =
            loadDefectivePly(declareVertices(5) + declareFaces(2), kQuadRows + position + "4 0 1 2 3\n3 1 2 4\n");
        EXPECT_EQ(computeArea(scene.meshes.at(0)), 1) << position;
        EXPECT_EQ(scene.warnings,
                  Lines{"vertex 4: the position is not finite, so the primitives that use it are skipped"});
    }
}

TEST(PlyDefect, ABinaryStripLosesOnlyTheDefectiveTriangles) {
    const Scene scene =
        loadDefectivePly(declareVertices(5) + "element tristrips 1\nproperty list int int vertex_indices\n",
                         toBytes<vec3>({{INFINITY, 0, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}) +
                             toBytes<int>({6, 0, 1, 2, 3, 4, 77}),
                         "binary_little_endian");
    EXPECT_EQ(computeArea(scene.meshes.at(0)), 1);
    EXPECT_EQ(scene.warnings.at(1),
              "tristrips 0: the index 77 is out of range for 5 vertices, so the primitive is skipped");
}

TEST(PlyDefect, AnOutOfRangeIndexSkipsItsFaceAndItsColor) {
    for (const std::string index : {"4", "-1", "99999999999"}) {
        const Scene scene =
            loadDefectivePly(declareVertices(4) + declareFaces(2) + declareProperties("uchar", "red green blue"),
                             fmt::format("{}3 0 1 {} 255 0 0\n3 0 2 3 0 0 255\n", kQuadRows, index));
        EXPECT_EQ(scene.meshes.at(0).colors, std::vector(3, vec4(0, 0, 1, 1)));
        EXPECT_EQ(scene.warnings,
                  Lines{"face 0: the index " + index + " is out of range for 4 vertices, so the primitive is skipped"});
    }
}

TEST(PlyDefect, NonFiniteAttributesAreReplaced) {
    for (const char* colorType : {"float", "uchar"}) {
        const Scene scene = loadDefectivePly(declareVertices(3) + declareProperties("float", "nx ny nz") +
                                                 declareProperties(colorType, "red green blue") + declareFaces(1),
                                             "0 0 0 nan 0 0 0 0 0\n1 0 0 1 0 0 0 nan 0\n0 1 0 1 0 0 0 0 0\n3 0 1 2\n");
        const Mesh& mesh = scene.meshes.at(0);
        EXPECT_EQ(mesh.vertices.at(0).normal, vec3(0, 0, 1));
        EXPECT_EQ(mesh.colors, (std::vector<vec4>{{0, 0, 0, 1}, vec4(1), {0, 0, 0, 1}}));
        EXPECT_EQ(scene.warnings, (Lines{"vertex 0: the normal is not finite, so it is recomputed",
                                         "vertex 1: the color is not finite, so it is replaced by white"}));
    }
}

TEST(PlyDefect, UnknownHeaderLinesAreSkipped) {
    const std::string body = kQuadRows + "4 0 1 2 3\n";
    const Scene expected = loadDefectivePly(declareVertices(4) + declareFaces(1), body);
    const Scene first = loadDefectivePly("Created by Scanner 2\n" + declareVertices(4) + declareFaces(1), body);
    EXPECT_TRUE(isSame(first, expected));
    EXPECT_EQ(first.warnings, Lines{"line 3: \"Created\" is not a PLY keyword, so the line is skipped"});
    const Scene second = loadDefectivePly(declareVertices(4) + "# units: m\ncrs 32632\n" + declareFaces(1), body);
    EXPECT_TRUE(isSame(second, expected));
    EXPECT_EQ(second.warnings,
              Lines{"line 7: \"#\" is not a PLY keyword, so the line is skipped (first of 2 occurrences)"});
}

} // namespace
} // namespace myriad::test
