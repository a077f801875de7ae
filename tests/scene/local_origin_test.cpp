#include "ply_file.h"
#include "scene_checks.h"

#include <fmt/core.h>

#include <string>
#include <vector>

namespace myriad::test {
namespace {

/// Checks that OBJ and PLY point clouds reproduce `positions` in world space, from `firstCheckedIndex` on.
void expectPrecision(const std::vector<dvec3>& positions, size_t firstCheckedIndex, double tolerance) {
    std::string objText;
    std::string plyBody;
    for (const dvec3& position : positions) {
        const std::string line = fmt::format("{} {} {}\n", position.x, position.y, position.z);
        objText += "v " + line;
        plyBody += line;
    }
    for (const Scene& scene : {loadTemporaryFile("a.obj", objText),
                               loadTemporaryFile("a.ply", buildPly(declareVertices(positions.size()), plyBody))}) {
        const std::vector<vec3> points = getCornerPositions(scene.meshes.at(0));
        for (size_t i = firstCheckedIndex; i < positions.size(); ++i)
            EXPECT_TRUE(isNear(scene.instances.at(0).worldFromMesh * dvec4(points.at(i), 1), positions[i], tolerance));
    }
}

TEST(LocalOrigin, UtmCoordinatesKeepSubmillimetrePrecision) {
    expectPrecision({{512345.4, 5412345, 0}, {512345.3696, 5412345.1531, 0}, {512344.6304, 5412344.8469, 0}}, 0, 2e-4);
}

TEST(LocalOrigin, AnOutlierInTheFirstVertexHasNoEffect) {
    std::vector<dvec3> geocentric{dvec3(0)};
    std::vector<dvec3> nearOrigin{dvec3(-50000)};
    for (int i = 0; i < 12; ++i) {
        geocentric.push_back(dvec3(-2694045.123, -4293642.456, 3857878.789) + 0.011 * i);
        nearOrigin.emplace_back(1e-4 * i);
    }
    expectPrecision(geocentric, 1, 3e-4);
    expectPrecision(nearOrigin, 1, 1e-9);
}

TEST(LocalOrigin, AllMeshesOfAnObjShareOneTransform) {
    const Scene scene = loadTemporaryFile(
        "a.obj", "v 700000.01 9000000.02 5\nv 700000.03 9000000.02 5\nv 700000.01 9000000.05 5\nf 1 2 3\nl 1 2");
    ASSERT_EQ(scene.instances.size(), 2);
    EXPECT_EQ(scene.instances[0].worldFromMesh, scene.instances[1].worldFromMesh);
    EXPECT_TRUE(isNear(scene.bounds().max, {700000.03, 9000000.05, 5}, 2e-4));
}

} // namespace
} // namespace myriad::test
