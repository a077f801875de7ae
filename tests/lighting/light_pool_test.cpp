#include "parity/reference.h"
#include "spirv.h"
#include "support/files.h"
#include "support/rendering.h"

#include <myriad/render/renderer.h>

namespace myriad::test {
namespace {

/// Changes a pool, and compares its image with that of a new scene that has just the expected lights.
class Pool : public RenderTest {
protected:
    testing::AssertionResult matchesLights(const std::vector<Light>& expected) {
        renderer.render({.camera = scene.cameras[0]});
        const Image image = renderer.readLinear();
        Scene fresh = scene;
        fresh.lights = expected;
        const double error = compareImages(image, render(fresh, "--assign brute").image).meanError;
        return testing::AssertionResult(error < 1e-3) << "mean error " << error;
    }

    Scene scene = createRoom();
    GpuScene gpuScene{device, scene};
    LightPool pool{device, {.capacity = 40'000}};
    ClipmapAssignment assignment{device, pool, {.scene = gpuScene.bounds()}};
    Renderer renderer{device, gpuScene, assignment, {.size = {128, 72}}};
    std::vector<Light> lights = parity::createRandomLights(4, {{-2, 0.3, -2}, {2, 1, 1}}, {3, 4});
};

TEST_P(Pool, AddsChangesSwitchesAndRemoves) {
    const LightId first = pool.add(lights[0]);
    const LightId second = pool.add(lights[1]);
    EXPECT_TRUE(matchesLights({lights[0], lights[1]}));
    pool.set(first, lights[3]);
    pool.set(first, lights[2]);
    pool.setEnabled(second, false);
    EXPECT_TRUE(matchesLights({lights[2]}));
    pool.setEnabled(second, true);
    pool.remove(first);
    EXPECT_TRUE(matchesLights({lights[1]}));
    EXPECT_EQ(getLightIndex(pool.add(lights[0])), getLightIndex(first));
    EXPECT_FALSE(pool.contains(first));
    EXPECT_EQ(pool.count(), 2);
    EXPECT_TRUE(matchesLights({lights[0], lights[1]}));
}

TEST_P(Pool, CountsOnlyTheActiveList) {
    for (const Light& light : lights)
        pool.add(light);
    pool.setActive(std::array<LightId, 2>{2, 0});
    EXPECT_TRUE(matchesLights({lights[0], lights[2]}));
    pool.activateAll();
    EXPECT_TRUE(matchesLights(lights));
}

TEST_P(Pool, TakesMoreChangesThanOneDispatchHolds) {
    for (uint32_t i = 0; i < 39'999; ++i)
        pool.add({.position = {0, 100, 0}, .range = 3});
    pool.set(5, lights[0]);
    pool.add(lights[2]);
    EXPECT_TRUE(matchesLights({lights[0], lights[2]}));
}

TEST_P(Pool, AcceptsLightsFromAUserShader) {
    pool.add(lights[0]);
    const LightId first = pool.reserve(8, 2);
    pool.setActive({});
    pool.flush();
    commands.dispatch(device.createPipeline({.compute = &spirv::write_lights_comp}), pool.bindings(), 8, first);
    std::vector<Light> expected;
    for (const double i : {0, 4, 6})
        expected.push_back({.position = {i - 3.5, 0.5, -1}, .intensity = {1, 2, 3}, .range = 2});
    EXPECT_TRUE(matchesLights(expected));
}

TEST_P(Pool, RejectsTooManyLights) {
    EXPECT_TRUE(failsWith([&] { LightPool(device, {.capacity = kMaxLights + 1}); }, "the limit is 4194304"));
    EXPECT_TRUE(failsWith([&] { pool.reserve(40'001, 1); }, "made for 40000"));
}

TEST_P(Pool, KeepsAOneDegreeConeAndAnyIntensity) {
    for (const float intensity : {1e-6F, 1.0F, 1e9F}) {
        Scene floor{.lights = {{.position = {0.3, 10, 0.2},
                                .intensity = vec3(1, 0.5, 0.001) * intensity,
                                .range = 30,
                                .direction = {-0.3, -10, -0.2},
                                .innerDegrees = 0.5,
                                .outerDegrees = 1}}};
        parity::addQuad(floor, {-1, 0, 1}, {2, 0, 0}, {0, 0, -2});
        const Image image =
            render(floor, fmt::format("--size 64x64 --eye 0,1,0 --target 0,0,0 --ortho 0.4 --exposure={}",
                                      8 - std::log2(intensity)))
                .image;
        Image expected(image.size);
        for (uint32_t i = 0; i < 64 * 64; ++i) {
            const dvec2 at = (dvec2(uvec2(i % 64, i / 64)) + 0.5) / 64.0 * 0.4 - 0.2;
            expected.pixels[i] = vec4(parity::computeRadiance(floor, {}, {at.x, 0, at.y}, {0, 1, 0}, {0, 1, 0}), 1);
        }
        EXPECT_LT(compareImages(image, expected).meanError, 0.01) << intensity;
    }
}

ON_EVERY_API(Pool);

} // namespace
} // namespace myriad::test
