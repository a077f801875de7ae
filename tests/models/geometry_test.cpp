// What the Khronos samples check of shapes, nodes and cameras.
#include "model.h"

#include <myriad/scene/load.h>

#include <algorithm>

namespace myriad::test {
namespace {

using SampleGeometry = ModelTest;

TEST_P(SampleGeometry, FlatModelsCoverTheirAreas) {
    for (const auto& [name, area] : {std::pair{"Triangle", 0.5},
                                     {"TriangleWithoutIndices", 0.5},
                                     {"SimpleMeshes", 1},
                                     {"SimpleSkin", 2},
                                     {"SimpleSparseAccessor", 12},
                                     {"MultipleScenes", 1}}) {
        const Bounds bounds = loadModel(name).bounds();
        const OrthoImage front = renderOrtho(loadModel(name), bounds.centre(), bounds.diagonal(), "--show albedo");
        EXPECT_NEAR(front.computeCoveredArea(), area, 0.03 * area) << name;
    }
    const Scene first = loadScene(getDataDirectory() / "gltf/MultipleScenes/glTF/MultipleScenes.gltf", {.scene = 0});
    EXPECT_NEAR(renderOrtho(first, {0.5, 0.5, 0}, 1, "--show albedo").computeCoveredArea(), 0.5, 0.015);
}

TEST_P(SampleGeometry, CamerasSeeATrapezoidAndARectangle) {
    const auto coverage = [&](const std::string& camera) {
        const Image image = render(loadModel("Cameras"), "--size 128x128 --show albedo --camera " + camera).image;
        return static_cast<double>(std::ranges::count_if(image.pixels, isCovered)) / (128 * 128);
    };
    // A unit square leans back by 45 degrees, 3 m from both cameras. These are fractions of the image per metre.
    const double lean = std::sqrt(0.5);
    const double atFoot = 1 / (2 * 3 * std::tan(0.35));
    const double atTop = atFoot * 3 / (3 + lean);
    EXPECT_NEAR(coverage("0"), (atFoot + atTop) / 2 * (0.5 * atFoot + (lean - 0.5) * atTop), 0.004);
    EXPECT_NEAR(coverage("1"), lean / 4, 0.004);
}

TEST_P(SampleGeometry, EachPrimitiveModeDrawsItsHexagon) {
    const OrthoImage front = renderOrtho(loadModel("MeshPrimitiveModes"), {0.01, 0.01, 0}, 9, "--show albedo");
    const auto corner = [](int i) { return dvec2(std::cos((i - 1.5) * kPi / 3), std::sin((i - 1.5) * kPi / 3)); };
    const auto drawn = [&](const dvec2& centre, const auto& getLinearIndex) {
        std::string corners;
        for (int i = 1; i <= 6; ++i)
            corners += front.computeFraction(centre + getLinearIndex(i), 0.12, isCovered) > 0 ? std::to_string(i) : "";
        return corners;
    };
    const auto spoke = [&](int i) { return corner(i) / 2.0; };
    const auto rim = [&](int i) { return (corner(i) + corner(i + 1)) / 2.0; };

    EXPECT_EQ(drawn({0, 3}, corner), "123456");
    EXPECT_EQ(std::ranges::count_if(front.getRegionPixels({0, 3}, 2.4), isCovered), 7);
    EXPECT_EQ(drawn({-2, 0}, spoke) + " " + drawn({-2, 0}, rim), "123456 ");
    EXPECT_EQ(drawn({0, 0}, spoke) + " " + drawn({0, 0}, rim), "16 12345");
    EXPECT_EQ(drawn({2, 0}, spoke) + " " + drawn({2, 0}, rim), "1 12345");
    for (const double x : {-2, 0, 2})
        EXPECT_NEAR(std::ranges::count_if(front.getRegionPixels({x, -3}, 2), isCovered) * std::pow(9.0 / 128, 2),
                    1.5 * std::sqrt(3), 0.1)
            << x;
}

TEST_P(SampleGeometry, EachArrowOfOrientationTestPointsAtItsTarget) {
    struct Target {
        dvec3 face, position;
        vec3 hue;
    };
    for (const Target& target : std::vector<Target>{{{1, 0, 0}, {0, 2.95, -2.13}, {1, 0, 0}},
                                                    {{-1, 0, 0}, {0, 3.5, 0.33}, {0, 1, 1}},
                                                    {{0, 1, 0}, {3.34, 0, -1.3}, {0, 1, 0}},
                                                    {{0, -1, 0}, {-0.8, 0, 3.46}, {1, 0, 1}},
                                                    {{0, 0, 1}, {-1, 3.42, 0}, {0, 0, 1}},
                                                    {{0, 0, -1}, {1.13, 3.4, 0}, {1, 1, 0}}}) {
        const OrthoImage side = renderOrtho(loadModel("OrientationTest"), dvec3(0), 10, "--show albedo", -target.face);
        for (const dvec3& point : {target.position, 2.5 * glm::normalize(target.position)})
            EXPECT_TRUE(isNear(vec3(side.at(point)) / getMaxComponent(vec3(side.at(point))), target.hue, 0.1));
    }
}

TEST_P(SampleGeometry, NegativeScaleKeepsFacesAndNormalsOutward) {
    const OrthoImage albedo = renderOrtho(loadModel("NegativeScaleTest"), dvec3(0), 9, "--show albedo");
    for (const double y : {1.52, 2.68}) {
        for (const double x : {0.0, 1.9, 3.83}) {
            EXPECT_GT(albedo.computeFraction({x, y}, 0.8, isGreen), 0.08) << x << ", " << y;
            EXPECT_EQ(albedo.computeFraction({x, y}, 0.8, isRed), 0) << x << ", " << y;
        }
    }
    const OrthoImage normals = renderOrtho(loadModel("NegativeScaleTest"), {2, -0.5, 0}, 8, "--show normal");
    for (const double x : {0.0, 1.9})
        EXPECT_TRUE(isNear(normals.at(x, 1.52), {0, 0, 1}));
    for (const double x : {1, 3})
        for (const double y : {-1.0, -2.25, -3.5})
            EXPECT_TRUE(isNear(normals.at(x + 0.22, y + 0.22), {0.44, 0.44, 0.78}, 0.05)) << x << ", " << y;
}

TEST_P(SampleGeometry, SimpleInstancingRunsFromAUnitCubeToOneTwiceAsLarge) {
    const Scene& scene = loadModel("SimpleInstancing");
    const OrthoImage back = renderOrtho(scene, dvec3(5), 16, "--show depth", {0, 0, 1});
    EXPECT_NEAR(back.at(0.2, 0.2).r, 25, 1e-3);
    EXPECT_NEAR(back.at(0.8, 0.8).r, 25, 1e-3);

    // The last cube is turned about this diagonal, so its far corner stays on it.
    const OrthoImage corner = renderOrtho(scene, dvec3(12), 0.01, "--size 1x1 --show depth", -glm::normalize(dvec3(1)));
    EXPECT_NEAR(corner.at(dvec3(12)).r, 30, 0.01);
    EXPECT_EQ(scene.instances.size(), 125);
}

ON_EVERY_API(SampleGeometry);

} // namespace
} // namespace myriad::test
