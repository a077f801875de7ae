// Degenerate and extreme inputs.
#include "support/rendering.h"

#include <myriad/lighting/clipmap_layout.h>
#include <myriad/render/renderer.h>

namespace myriad::test {
namespace {

class HardInputs : public RenderTest {
protected:
    static Scene makeRoomWithLights(std::vector<Light> lights) {
        Scene scene = createRoom();
        scene.lights = std::move(lights);
        return scene;
    }

    /// Returns the room with 300 lights, scaled by `scale` and then translated by `translation`.
    static Scene makeTransformedRoom(double scale, const dvec3& translation) {
        Scene scene = makeRoomWithLights(parity::createRandomLights(300, {{-4, 0.3, -3.7}, {4, 3, 4}}, {0.5, 3}));
        for (Instance& instance : scene.instances) {
            instance.worldFromMesh = dmat4(glm::dmat3(scale)) * instance.worldFromMesh;
            instance.worldFromMesh[3] += dvec4(translation, 0);
        }
        for (Light& light : scene.lights) {
            light.position = light.position * scale + translation;
            light.range *= static_cast<float>(scale);
            light.intensity *= scale * scale;
        }
        scene.cameras[0].eye = scene.cameras[0].eye * scale + translation;
        return scene;
    }

    Light pointLight{.position = {0, 1, -1}, .range = 4};
};

TEST_P(HardInputs, ConesOf89To180Degrees) {
    for (const float outer : {89.0F, 90.0F, 91.0F, 179.9F, 180.0F}) {
        // The second cone's edge grazes the floor.
        const Light spot{{0, 0.4, -1}, vec3(1), 5, {1, 0.3, 0}, outer - 10, outer};
        const Light grazing{{-1, 0.01, 0}, vec3(1), 5, {0, 1, 0}, outer - 1, outer};
        EXPECT_TRUE(matchesBrute(makeRoomWithLights({spot, grazing}))) << outer;
    }
}

TEST_P(HardInputs, AWideConeWithTheLargestRange) {
    EXPECT_TRUE(matchesBrute(makeRoomWithLights({{{0, 1, -1}, vec3(1), 1e30F, {0, 1, 0}, 140, 150}})));
}

TEST_P(HardInputs, NonContributingLightsBeyondTheListLimit) {
    // Lights of zero intensity, and narrow cones that point away. Both pass the test against a cell.
    for (const Light& nonContributing :
         {Light{{0, 1, -1}, vec3(0), 4}, Light{{0, 0.5, -1}, vec3(1), 1, {0, 1, 0}, 1, 2}}) {
        std::vector<Light> lights(1500, nonContributing);
        lights.insert(lights.begin() + 700, 20, Light{{0.2, 0.5, -1}, vec3(0.05), 2});
        EXPECT_TRUE(matchesBrute(makeRoomWithLights(lights), "--size 48x27 --cell-pixels 64"));
    }
}

TEST_P(HardInputs, AZeroAngleConeEmitsNoLight) {
    pointLight.innerDegrees = pointLight.outerDegrees = 0;
    for (const char* assign : {"--assign clipmap", "--assign brute"})
        EXPECT_EQ(computeEnergy(render(makeRoomWithLights({pointLight}), assign).image), 0);
}

TEST_P(HardInputs, InnerEqualToOuterGivesAHardEdge) {
    const Image point = render(makeRoomWithLights({pointLight})).image;
    pointLight.innerDegrees = pointLight.outerDegrees = 40;
    EXPECT_TRUE(matchesBrute(makeRoomWithLights({pointLight})));
    const Image spot = render(makeRoomWithLights({pointLight})).image;
    for (size_t i = 0; i < spot.pixels.size(); ++i)
        ASSERT_TRUE(spot.pixels[i].r == 0 || spot.pixels[i] == point.pixels[i]);
}

TEST_P(HardInputs, ALightExactlyOnASurface) {
    EXPECT_TRUE(
        matchesBrute(makeRoomWithLights({{.position = {0, 0, -3}, .range = 3}, {.position = {1, 1, -4}, .range = 3}})));
}

TEST_P(HardInputs, LightsOutsideTheFrustumThatIlluminateVisibleSurfaces) {
    // Behind the camera, past the far plane, and far outside every level's window.
    EXPECT_TRUE(matchesBrute(makeRoomWithLights({{.position = {0, 2, 6}, .range = 9}})));
    EXPECT_TRUE(matchesBrute(makeRoomWithLights({{.position = {0, 20, -30}, .intensity = vec3(900), .range = 60}}),
                             "--ortho 6"));
    EXPECT_TRUE(
        matchesBrute(makeRoomWithLights({{.position = {1e9, 2e9, 1e9}, .intensity = vec3(4e18), .range = 1e10}})));
}

TEST_P(HardInputs, ALightAcrossEveryLevelsBorder) {
    Scene scene = createRunway();
    for (int step = 0; step < 300; ++step) {
        const double distance = 1.5 * std::pow(1.0185, step);
        const auto range = static_cast<float>(distance / 12);
        scene.lights.push_back({{(step % 9 - 4) * distance / 36, range / 3, -distance}, vec3(range * range), range});
    }
    EXPECT_TRUE(matchesBrute(scene, "--size 96x216"));
    EXPECT_TRUE(matchesBrute(scene, "--size 96x216 --eye 0,30,0 --target 0,0,-90"));
}

TEST_P(HardInputs, AFloorExactlyOnACellBorder) {
    // Cells are powers of two wide, so the floor lies on a border of each size in turn.
    for (int level = -7; level <= -2; ++level) {
        const double height = -std::ldexp(kLatticeShift, level);
        EXPECT_TRUE(matchesBrute(makeTransformedRoom(1, {0, height, height}))) << level;
    }
}

TEST_P(HardInputs, AnOrthographicCamera500MetresAway) {
    EXPECT_TRUE(matchesBrute(makeTransformedRoom(1, dvec3(0)), "--ortho 7 --eye 0,300,400 --target 0,1,0"));
}

TEST_P(HardInputs, AFiveDegreeFieldOfView) {
    const Comparison result =
        compareWithBrute(makeTransformedRoom(1, dvec3(0)), "--fov 5 --eye 0,48,64 --target 0,1,0");
    EXPECT_LT(result.meanError, 0.001);
    EXPECT_EQ(result.clusters.foldedReferences, 0);
}

TEST_P(HardInputs, ASceneTranslatedBy100Kilometres) {
    const Scene moved = makeTransformedRoom(1, {1e5, -1e5, 1e5});
    EXPECT_TRUE(matchesBrute(moved));
    EXPECT_LT(compareImages(render(moved).image, render(makeTransformedRoom(1, dvec3(0))).image).meanError, 0.001);
}

TEST_P(HardInputs, ASceneInMillimetres) {
    EXPECT_TRUE(matchesBrute(makeTransformedRoom(1000, dvec3(0))));
    EXPECT_TRUE(matchesBrute(makeTransformedRoom(0.001, dvec3(0))));
    const Image metres = render(makeTransformedRoom(1, dvec3(0))).image;
    EXPECT_LT(compareImages(render(makeTransformedRoom(1000, dvec3(0))).image, metres).meanError, 0.005);
}

TEST_P(HardInputs, AsManyLightsAsTheLimitAndOneMore) {
    for (const uint32_t limit : {8, 1023}) {
        for (const uint32_t count : {limit - 1, limit, limit + 1}) {
            std::vector<Light> lights = parity::createRandomLights(count, {{-1, 1, -2}, {1, 2, 0}}, {20, 21});
            for (Light& light : lights)
                light.outerDegrees = 180;
            const Comparison result =
                compareWithBrute(makeRoomWithLights(lights),
                                 fmt::format("--size 32x18 --max-lights {} --budget 4000M --exposure=-10", limit));
            EXPECT_EQ(result.clusters.foldedReferences > 0, count > limit) << count;
            EXPECT_LE(result.clusters.maxList, limit);
            EXPECT_LT(result.meanError, count > limit ? 0.01 : 0.001) << count;
        }
    }
}

TEST_P(HardInputs, TwoThousandEqualLightsAtOnePoint) {
    const Comparison result = compareWithBrute(makeRoomWithLights(std::vector(2000, pointLight)), "--size 48x27");
    EXPECT_LT(result.meanError, 0.03);
    EXPECT_NEAR(result.energyError, 0, 0.02);
}

TEST_P(HardInputs, ZeroLightsAndOneLight) {
    EXPECT_EQ(computeEnergy(render(createRoom()).image), 0);
    EXPECT_TRUE(matchesBrute(makeRoomWithLights({pointLight})));
}

TEST_P(HardInputs, LightsAtIndex65536AndAtTheLastIndex) {
    const Scene scene = createRoom();
    const GpuScene gpuScene(device, scene);
    const std::vector<Light> lights{pointLight, {.position = {-2, 1, -2}, .range = 3}};
    LightPool pool(device, {.capacity = kMaxLights});
    pool.reserve(65'536, 3);
    EXPECT_EQ(pool.add(lights[0]), 65'536);
    pool.reserve(kMaxLights - 65'538, 3);
    EXPECT_EQ(pool.add(lights[1]), kMaxLights - 1);
    ClipmapAssignment assignment(device, pool, {.scene = gpuScene.bounds()});
    Renderer renderer(device, gpuScene, assignment, {.size = {128, 72}});
    renderer.render({.camera = scene.cameras[0]});
    EXPECT_LT(
        compareImages(renderer.readLinear(), render(makeRoomWithLights(lights), "--assign brute").image).meanError,
        0.001);
}

TEST_P(HardInputs, ALightWithANanOrInfiniteValueIsDisabled) {
    const Image expected = render(makeRoomWithLights({pointLight})).image;
    std::vector<Light> lights{pointLight};
    for (const float invalid : {NAN, INFINITY, -INFINITY}) {
        lights.push_back({.position = {0, invalid, 0}, .range = 5});
        lights.push_back({.position = {0, 1, 0}, .intensity = {1, invalid, 1}, .range = 5});
        lights.push_back({.position = {0, 1, 0}, .range = 5, .direction = {invalid, -1, 0}, .outerDegrees = 40});
        lights.push_back({.position = {0, 1, 0}, .range = 5, .innerDegrees = invalid, .outerDegrees = 40});
        lights.push_back({.position = {0, 1, 0}, .range = 5, .outerDegrees = invalid});
        lights.push_back({.position = {0, 1, 0}, .range = -std::abs(invalid)});
    }
    lights.push_back({.position = {0, 1, 0}, .range = 5, .direction = vec3(0), .outerDegrees = 40});
    for (const char* arguments : {"--assign brute", "--assign clipmap", "--max-lights 1"})
        EXPECT_LT(compareImages(render(makeRoomWithLights(lights), arguments).image, expected).meanError, 1e-4)
            << arguments;
}

ON_EVERY_API(HardInputs);

} // namespace
} // namespace myriad::test
