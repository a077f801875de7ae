#include "fixture.h"

#include <algorithm>

namespace myriad::test {
namespace {

using PathCamera = TraceTest;

Scene createWhiteSquare(const dvec3& corner, float side) {
    Scene scene;
    parity::addQuad(scene, corner, {side, 0, 0}, {0, side, 0}, {.unlit = true});
    return scene;
}

TEST_P(PathCamera, PixelFiltersHaveExpectedEdgeResponse) {
    const Scene scene =
        createWhiteSquare({0.25, -20, 0}, 40); // A pixel is 1 m wide, and the center of the fifth is at 0.5.
    const auto renderRow = [&](PixelFilter filter) {
        const Image image = trace(scene, {.camera = createOrthoCamera(8)}, {.size = uvec2(8), .filter = filter}, 1024);
        return vec3(image.at(3, 2).r, image.at(4, 2).r, image.at(5, 2).r);
    };
    const auto computeNormalCdf = [](double deviations) { return std::erfc(-deviations / std::sqrt(2)) / 2; };
    EXPECT_TRUE(isNear(renderRow(PixelFilter::Point), {0, 1, 1}, 1e-6));
    EXPECT_TRUE(isNear(renderRow(PixelFilter::Box), {0, 0.75, 1}, 0.002));
    EXPECT_TRUE(isNear(renderRow(PixelFilter::Gaussian),
                       {computeNormalCdf(-1.5), computeNormalCdf(0.5), computeNormalCdf(2.5)}, 0.008));
}

TEST_P(PathCamera, FocalPlaneIsSharpAndBokehMatchesAperture) {
    const Camera camera{.fovDegrees = 90}; // On the focal plane, a pixel is 1/8 m wide.
    const auto renderImage = [&](const Scene& scene, const Lens& lens) {
        return trace(scene, {.camera = camera, .lens = lens}, {.size = uvec2(16), .filter = PixelFilter::Point}, 512);
    };
    const Image sharp = renderImage(createWhiteSquare({-0.25, -0.25, -1}, 0.5F), {.radius = 1});
    EXPECT_EQ(std::ranges::count(sharp.pixels, vec4(1)), 16);
    EXPECT_EQ(std::ranges::count(sharp.pixels, vec4(0)), 240);

    // A distant emitter blurs to the size of the lens on the focal plane, where its sharp image would cover 1/16 m^2.
    const Scene lamp = createWhiteSquare({-125, -125, -1000}, 250);
    const auto measureBokeh = [&](const Lens& lens, uvec2 pixel) {
        return vec3(renderImage(lamp, lens).at(pixel.x, pixel.y)) * 16.0F;
    };
    const uvec2 topLeft(3, 3);
    EXPECT_TRUE(isNear(measureBokeh({.radius = 1}, topLeft), vec3(1 / kPi), 0.1));
    EXPECT_EQ(measureBokeh({.radius = 1}, {0, 0}), vec3(0));
    EXPECT_EQ(measureBokeh({.radius = 1, .blades = 3}, topLeft), vec3(0));
    EXPECT_TRUE(isNear(measureBokeh({.radius = 1, .blades = 4, .degrees = 45}, topLeft), vec3(0.5), 0.1));

    Image apertureImage(uvec2(2));
    apertureImage.pixels = {{1, 0, 0, 1}, {0, 9, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}};
    const Aperture aperture(device, apertureImage);
    const Image bokeh = renderImage(lamp, {.radius = 1, .aperture = &aperture});
    const auto measureQuadrant = [&](uvec2 corner) {
        vec3 sum(0);
        for (uint32_t i = 0; i < 36; ++i)
            sum += vec3(bokeh.at(corner.x + i % 6, corner.y + i / 6));
        return sum * 16.0F / 36.0F;
    };
    EXPECT_TRUE(isNear(measureQuadrant({1, 1}), {1, 0, 0}, 0.1));
    EXPECT_TRUE(isNear(measureQuadrant({9, 1}), {0, 1, 0}, 0.1));
    EXPECT_TRUE(isNear(measureQuadrant({9, 9}), {0, 0, 0.5}, 0.1));
}

TEST_P(PathCamera, CullsBackFacesOfOneSidedSurfaces) {
    Scene scene = createWhiteSquare({-2, -2, 0}, 4);
    const PathShot fromBehind{.camera = {.eye = {0, 0, -1}, .forward = {0, 0, 1}}};
    EXPECT_EQ(computeMean(trace(scene, fromBehind, {.size = uvec2(8)}, 1)), vec3(0));
    scene.materials[0].doubleSided = true;
    EXPECT_EQ(computeMean(trace(scene, fromBehind, {.size = uvec2(8)}, 1)), vec3(1));
}

ON_EVERY_API(PathCamera);

} // namespace
} // namespace myriad::test
