#include "scene_checks.h"

#include <myriad/core/error.h>

#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

const std::string kSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

Scene loadObj(const std::string& text) {
    const TemporaryDirectory directory;
    return loadAs(directory / "model.obj", text);
}

TEST(Obj, CornersShareAVertexOnlyWhereAllTheirIndicesAgree) {
    const Scene scene =
        loadObj(kSquare + "vt 0.25 0.125\nvt 1 1\nvn 0 3 4\nf 1/1/1 2/1/1 3/1/1\nf -4/-2/-1 3/2/1 4/1/1");
    const Mesh& mesh = scene.meshes.at(0);
    EXPECT_EQ(getCornerPositions(mesh),
              (std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
    EXPECT_EQ(mesh.vertices.size(), 5);
    EXPECT_EQ(mesh.vertices[0].uv, vec2(0.25, 0.875));
    EXPECT_TRUE(isNear(mesh.vertices[0].normal, {0, 0.6, 0.8}));
    EXPECT_TRUE(isSound(scene));
}

TEST(Obj, FacesWithoutNormalsGetThemBesideFacesThatHaveSome) {
    const Scene scene = loadObj(kSquare + "vn 1 0 0\nf 1//1 2//1 3//1\nf 4 3 1\n");
    ASSERT_EQ(scene.meshes.size(), 2);
    EXPECT_EQ(scene.meshes[0].vertices[0].normal, vec3(0, 0, -1));
    EXPECT_EQ(scene.meshes[1].vertices[0].normal, vec3(1, 0, 0));
}

TEST(Obj, AFaceCanHaveHundredsOfCorners) {
    constexpr int kCorners = 512;
    std::string text = kSquare;
    std::string face = "f";
    for (int i = 0; i < kCorners; ++i) {
        text += fmt::format("v {} {} 0\n", std::cos(2 * kPi * i / kCorners), std::sin(2 * kPi * i / kCorners));
        face += fmt::format(" {}", 5 + i);
    }
    EXPECT_NEAR(computeArea(loadObj(text + face + "\nf 1 2 3 4").meshes.at(0)), kPi + 1, 1e-3);
}

TEST(Obj, LinesAndPointsAreUnlitAndListedOnce) {
    const Scene scene = loadObj(kSquare + "g wire\nl 1 2 3\nusemtl a\ng dots\np 4\nusemtl b\n");
    ASSERT_EQ(scene.meshes.size(), 2);
    EXPECT_EQ(scene.meshes[0].topology, Mesh::Topology::Lines);
    EXPECT_EQ(getCornerPositions(scene.meshes[0]), (std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 1, 0}}));
    EXPECT_EQ(scene.meshes[1].topology, Mesh::Topology::Points);
    EXPECT_EQ(getCornerPositions(scene.meshes[1]), std::vector{vec3(0, 1, 0)});
    EXPECT_TRUE(std::ranges::all_of(scene.materials, &Material::unlit));
}

TEST(Obj, VerticesAloneAreACloudInSrgb) {
    const Scene scene = loadObj("v 0 0 0 1 0.5 0\nv 1 2 3 0 0 1\n");
    const Mesh& mesh = scene.meshes.at(0);
    EXPECT_EQ(mesh.topology, Mesh::Topology::Points);
    EXPECT_EQ(getCornerPositions(mesh), (std::vector<vec3>{{0, 0, 0}, {1, 2, 3}}));
    EXPECT_TRUE(isNear(vec3(mesh.colors.at(0)), {1, 0.2140411, 0}));
    EXPECT_EQ(scene.materials.at(0).baseColor, vec4(1));
}

TEST(Obj, AcceptsCommentsTabsAndContinuedLines) {
    EXPECT_TRUE(
        isSame(loadObj("# C:\\\n\tv 0 0 0 # first\nv\t+1 0 0\rv 1 1e0 0 1\n\nv 0 1. 0\ns 1\nf 1 2 \\\n 3 4 # all"),
               loadObj(kSquare + "f 1 2 3 4\n")));
}

TEST(Obj, TrailingSlashesDenoteAbsentIndices) {
    const std::string vertices = kSquare + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    for (const auto& [actual, expected] :
         {std::pair{"f 1/1/ 2/2/ 3/3/ 4/4/", "f 1/1 2/2 3/3 4/4"}, {"f 1// 2// 3//\nl -1/ -2/", "f 1 2 3\nl 4 3"}}) {
        const Scene scene = loadObj(vertices + actual);
        EXPECT_TRUE(isSame(scene, loadObj(vertices + expected))) << actual;
        EXPECT_EQ(scene.warnings, Lines());
    }
}

TEST(Obj, AFaceCanPrecedeItsVerticesAndEndInABackslash) {
    const Scene expected = loadObj(kSquare + "f 1 2 3 4");
    EXPECT_TRUE(isSame(loadObj("f 1 2 3 4\n" + kSquare), expected));
    EXPECT_TRUE(isSame(loadObj(kSquare + "f 1 2 3 4 \\\n"), expected));
}

TEST(Obj, NamesWhatItLeavesOut) {
    const Lines warnings = loadObj(kSquare + "f 1 2\nf 1\ncurv 0 1 1 2\nmtllib gone.mtl\nusemtl a\nf 1 2 3").warnings;
    ASSERT_EQ(warnings.size(), 3);
    EXPECT_EQ(warnings[0], "faces of fewer than three corners are left out");
    EXPECT_EQ(warnings[1], "curves and free-form surfaces are left out");
    EXPECT_TRUE(warnings[2].starts_with("the materials of gone.mtl are left out")) << warnings[2];
}

TEST(Obj, RefusesABrokenFileWithItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "the file has no vertices"},
        {"<html>\n", "the file has no vertices"},
        {kSquare + "v 1,5 2 3", "line 5: \"1,5 2 3\" is not a position"},
        {kSquare + "v 1 2", "line 5: \"1 2\" is not a position"},
        {kSquare + "v 1 2 1e99\nf 1 2 5", "no valid geometry remains: line 5: the position is not finite"},
        {kSquare + "f 0 1 2", "line 5: \"0\" is not an index"},
        {kSquare + "f 1 2 x", "line 5: \"x\" is not an index"},
        {kSquare + "f 1 2 /3", "line 5: \"/3\" is not an index"},
        {kSquare + "\nf 1 2 3/1/1/1", "line 6: \"3/1/1/1\" is not an index"},
        {kSquare + "f 1 2 5", "no valid geometry remains: line 5: there is no vertex 5 (the file has 4)"},
        {kSquare + "f 1 2 4294967299", "no valid geometry remains: line 5: there is no vertex 4294967299"},
        {kSquare + "f 1 2 -9", "no valid geometry remains: line 5: there is no vertex -9"},
    };
    for (const auto& broken : cases)
        EXPECT_TRUE(failsWith([&] { loadObj(broken.first); }, "model.obj: " + broken.second)) << broken.second;
}

RC_GTEST_PROP(Obj, SurvivesAChangedCharacter, ()) {
    std::string text = kSquare + "vt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2 3\np 1\nf 1 -2 3\n";
    text[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, text.size()))] =
        *rc::gen::elementOf(std::string("09-/\\# \n\rflpv\0", 14));
    try {
        const bool sound = isSound(loadObj(text));
        RC_ASSERT(sound);
    } catch (const Error&) {
        RC_ASSERT(static_cast<bool>(failsWith([&] { loadObj(text); }, "model.obj: ")));
    }
}

} // namespace
} // namespace myriad::test
