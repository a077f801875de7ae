#include "scene_checks.h"

#include <string>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

/// Loads a triangle in lines 1 to 4, followed by `statements`.
Scene loadTriangleObj(const std::string& statements) {
    Scene scene = loadTemporaryFile("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" + statements);
    EXPECT_TRUE(isSound(scene)) << statements;
    return scene;
}

TEST(ObjDefect, ANonFinitePositionSkipsItsFaces) {
    for (const std::string position : {"1 2 nan", "-inf 0 0", "1 2 1e99", "1e999 0 0", "-nan(ind) 0 0",
                                       "-1.#IND00 1.#QNAN0 1.#INF00 # comment", "1.2.3 0 0"}) {
        const Scene scene = loadTriangleObj("v " + position + "\nf 1 2 3 4");
        EXPECT_TRUE(isSame(scene, loadTriangleObj(""))) << position;
        EXPECT_EQ(scene.warnings,
                  Lines{"line 5: the position is not finite, so the primitives that use it are skipped"});
    }
}

TEST(ObjDefect, AnOutOfRangeVertexIndexSkipsItsFace) {
    for (const std::string index : {"4", "-4", "0", "4294967299", "99999999999999999999999"}) {
        const Scene scene = loadTriangleObj("f 1 2 " + index);
        EXPECT_TRUE(isSame(scene, loadTriangleObj(""))) << index;
        EXPECT_EQ(scene.warnings,
                  Lines{"line 5: there is no vertex " + index + " (the file has 3), so the primitive is skipped"});
    }
}

TEST(ObjDefect, APolylineLosesOnlyTheDefectiveSegments) {
    const Scene scene = loadTriangleObj("l 1 2 9 3 1\np 8 2");
    EXPECT_EQ(getCornerPositions(scene.meshes.at(1)), (std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}}));
    EXPECT_EQ(getCornerPositions(scene.meshes.at(2)), std::vector{vec3(1, 0, 0)});
    EXPECT_EQ(scene.warnings, Lines{"line 5: there is no vertex 9 (the file has 3), so the primitive is skipped "
                                    "(first of 2 occurrences)"});
}

TEST(ObjDefect, AnOutOfRangeAttributeIndexKeepsTheFace) {
    for (const auto& [face, warning] :
         {std::pair{"f 1/0 2 3", "line 5: there is no UV 0 (the file has 0), so the corner has no UV"},
          {"f 1/1 2 3", "line 5: there is no UV 1 (the file has 0), so the corner has no UV"},
          {"f 1//2 2 3", "line 5: there is no normal 2 (the file has 0), so the normal is recomputed"}}) {
        const Scene scene = loadTriangleObj(face);
        EXPECT_TRUE(isSame(scene, loadTriangleObj("f 1 2 3"))) << face;
        EXPECT_EQ(scene.warnings, Lines{warning});
    }
}

TEST(ObjDefect, NonFiniteAttributesAreReplaced) {
    const Scene scene = loadTriangleObj("v 1 1 0 nan 0 0\nvt 0,5 0,5\nvn inf 0 0\nf 4/1/1 3/1/1 2/1/1");
    const Mesh& mesh = scene.meshes.at(1);
    EXPECT_EQ(mesh.vertices.at(0).normal, vec3(0, 0, 1));
    EXPECT_EQ(mesh.colors.at(0), vec4(1));
    EXPECT_EQ(scene.warnings, (Lines{"line 5: the color is not finite, so it is replaced by white",
                                     "line 6: the UV is not finite, so it is replaced by (0, 0)",
                                     "line 7: the normal is not finite, so it is recomputed"}));
}

TEST(ObjDefect, APointCloudSkipsNonFinitePoints) {
    const Scene scene = loadTemporaryFile("a.obj", "v nan nan nan\nv 1 2 1e-999");
    EXPECT_EQ(getCornerPositions(scene.meshes.at(0)), std::vector{vec3(1, 2, 0)});
    EXPECT_EQ(scene.warnings.size(), 1);
}

TEST(ObjDefect, AnUnknownKeywordIsReported) {
    EXPECT_EQ(loadTriangleObj("g a\ns off\n#comment\nF 1 2 3").warnings,
              Lines{"line 8: \"F\" is not an OBJ keyword, so the statement is skipped"});
}

} // namespace
} // namespace myriad::test
