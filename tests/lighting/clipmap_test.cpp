#include "parity/probe.h"
#include "support/rendering.h"

#include <algorithm>

namespace myriad::test {
namespace {

class Clipmaps : public RenderTest {};

TEST_P(Clipmaps, MatchBruteAtEveryCellSize) {
    for (const int pixels : {8, 16, 32, 64})
        EXPECT_TRUE(matchesBrute(createRoom(), fmt::format("--lights 3k --workload mixed --cell-pixels {}", pixels)))
            << pixels;
}

TEST_P(Clipmaps, MatchBruteFromRandomCameras) {
    parity::Rng rng(3);
    for (int i = 0; i < 6; ++i) {
        Scene scene = createRoom();
        scene.lights = parity::createRandomLights(400, {dvec3(-4), dvec3(4)}, {0.05, 5}, i);
        scene.cameras[0] = {.eye = rng.within({{-4, 0.05, -3}, {4, 5, 9}}), .fovDegrees = rng.between(15, 130)};
        scene.cameras[0].lookAt(rng.within({{-2, 0, -3}, {2, 0, 1}}));
        EXPECT_TRUE(matchesBrute(scene, fmt::format("--size {}x{}", 33 + 20 * i, 97 - 11 * i))) << i;
    }
}

TEST_P(Clipmaps, MatchBruteWithTheOccupancyGridEnabled) {
    // Most lights are tiny, some are tested in the outer cascades, and no cascade covers the largest.
    Scene scene = createRunway();
    for (const auto& [count, extent, range] : {std::tuple{9000U, 20.0, 0.1}, {700U, 400.0, 0.7}, {40U, 400.0, 12.0}}) {
        const std::vector<Light> lights =
            parity::createRandomLights(count, {{-3, -range / 2, -extent}, {3, range, 1}}, {range / 2, range}, count);
        scene.lights.insert(scene.lights.end(), lights.begin(), lights.end());
    }
    EXPECT_TRUE(matchesBrute(scene, "--size 64x36"));
    EXPECT_TRUE(matchesBrute(scene, "--size 64x36 --fov 8"));
}

TEST_P(Clipmaps, DoNotDependOnPreviousFrames) {
    const Frame first = render(createRoom(), "--lights 2k --time 5");
    const Frame fourth = render(createRoom(), "--lights 2k --time 5 --frames 4");
    EXPECT_EQ(first.clusters.references, fourth.clusters.references);
    EXPECT_LT(compareImages(fourth.image, first.image).meanError, 1e-4);
}

TEST_P(Clipmaps, LoseNoLightWhereTheBrickTableIsFull) {
    // Small quads at many depths, which share few bricks.
    Scene scene{.lights = parity::createRandomLights(4000, {{-8, -5, -9}, {8, 5, -1}}, {0.1, 1}), .cameras = {{}}};
    parity::addQuad(scene, dvec3(0), {0.06, 0, 0}, {0, 0.06, 0});
    parity::Rng rng(4);
    for (int i = 0; i < 20'000; ++i) {
        const dvec3 position = rng.within({{-1, -0.6, 2}, {1, 0.6, 9}});
        for (size_t corner = 0; corner < 4; ++corner) {
            Vertex vertex = scene.meshes[0].vertices[corner];
            vertex.position =
                (vertex.position / 4.0F + vec3(position.x, position.y, -1)) * static_cast<float>(position.z);
            scene.meshes[0].vertices.push_back(vertex);
        }
        for (const uint32_t corner : {0, 1, 3, 0, 3, 2})
            scene.meshes[0].indices.push_back(4 * (i + 1) + corner);
    }
    app::Options options = parseOptions("--size 200x112 --cell-pixels 8 --budget 4000M");
    const uint32_t requiredBricks = render(scene, options).clusters.bricks;
    options.clipmap.brickSlots = 4096;
    options.clipmap.scratchWords = 1U << 23U;
    const Comparison overflowed = compareWithBrute(scene, options);
    EXPECT_GT(requiredBricks, 6000);
    EXPECT_LT(overflowed.clusters.bricks, requiredBricks);
    EXPECT_LT(overflowed.meanError, 0.001);
}

TEST_P(Clipmaps, ListLightsOnlyWhereABoxIsMarked) {
    const Bounds box{{-1, -1, -5}, {1, 1, -3}};
    LightPool pool(device, {.capacity = 1});
    pool.add({.position = {0, 0, -4}, .range = 10});
    const View view(Camera(), uvec2(64), box);
    Clipmap clipmap(device, pool, {.scene = box, .cellPixels = 64});
    clipmap.build(view, {.boxes = {&box, 1}});

    const std::vector<dvec3> positions{box.min, box.max, box.centre(), {0, 0, -7}, {0, 0, 4}, {1e9, 0, 0}};
    const std::vector<parity::ProbeResult> actual = parity::probeClipmap(device, clipmap.bindings(), positions);
    for (size_t i = 0; i < actual.size(); ++i)
        EXPECT_EQ(actual[i].lights.size(), i < 3 ? 1 : 0) << i;
}

TEST_P(Clipmaps, StatisticsMatchPerPixelListLengths) {
    const Frame frame = render(createRoom(), "--lights 2k --show light-count");
    const auto lit = static_cast<double>(std::ranges::count(frame.image.pixels, 1.0F, &vec4::a));
    EXPECT_NEAR(frame.clusters.lightsPerPixel, computeEnergy(frame.image) / 3 / lit, 0.01);
    EXPECT_GE(frame.clusters.maxList, std::ranges::max(frame.image.pixels, {}, &vec4::r).r);
    EXPECT_EQ(frame.clusters.foldedReferences, 0);
}

ON_EVERY_API(Clipmaps);

} // namespace
} // namespace myriad::test
