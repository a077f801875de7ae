#include "diagnostics.h"
#include "support/rendering.h"

namespace myriad::test {
namespace {

class Budgets : public RenderTest {};

TEST_P(Budgets, ApproximateTheCrowdWorkloadWith32Lights) {
    const Comparison result =
        compareWithBrute(createRoom(), "--lights 20k --workload crowd --max-lights 32 --size 64x36 --cell-pixels 32");
    EXPECT_LE(result.clusters.maxList, 32);
    EXPECT_GT(result.clusters.foldedReferences, 10 * result.clusters.references);
    EXPECT_LT(result.meanError, 0.05);
    EXPECT_NEAR(result.energyError, 0, 0.02);
}

TEST_P(Budgets, PreserveEnergyOnMetals) {
    Scene scene = createRoom();
    for (Material& material : scene.materials)
        material.metallic = 1;
    const Comparison result = compareWithBrute(scene, "--lights 10k --workload crowd --max-lights 8 --size 48x27");
    EXPECT_NEAR(result.energyError, 0, 0.08);
}

TEST_P(Budgets, MeetTheSoftBudgetInTheFirstFrame) {
    const std::string crowd = "--lights 4k --workload crowd --size 48x27 ";
    const uint32_t uncut = render(createRoom(), crowd + "--budget 4000M").clusters.references;
    for (const uint32_t budget : {uncut / 2, uncut / 40}) {
        const Comparison result = compareWithBrute(createRoom(), crowd + fmt::format("--budget {}", budget));
        EXPECT_LE(result.clusters.references, budget);
        EXPECT_GT(result.clusters.references, budget * 3 / 4);
        EXPECT_NEAR(result.energyError, 0, 0.03);
    }
}

TEST_P(Budgets, BoundTheMeanListLengthByDefault) {
    const ClusterStats clusters = render(createRoom(), "--lights 4k --workload crowd --size 48x27").clusters;
    EXPECT_LE(clusters.references, 128 * clusters.clusters);
    EXPECT_LE(clusters.lightsPerPixel, 128);
}

TEST_P(Budgets, PreserveFloodEnergyWithoutPairingEveryLightAndBrick) {
    const Comparison result = compareWithBrute(createRoom(), "--lights 100k --workload flood --size 32x18");
    EXPECT_LT(result.clusters.pairs, uint64_t{result.clusters.bricks} * 100'000 / 4);
    EXPECT_NEAR(result.energyError, 0, 0.05);
}

TEST_P(Budgets, FoldWhenScratchMemoryIsInsufficient) {
    for (const char* lights :
         {"--lights 20k --workload crowd", "--lights 20k --workload uniform", "--lights 2k --workload flood"}) {
        for (const uint32_t words : {1U << 16U, 1U << 18U}) {
            app::Options options = parseOptions(std::string(lights) + " --size 64x36 --cell-pixels 32");
            options.clipmap.scratchWords = words;
            const Comparison result = compareWithBrute(createRoom(), options);
            // The smallest size holds one fold per brick and no lists, which blurs the light across the room's walls.
            EXPECT_NEAR(result.energyError, 0, result.clusters.references > 0 ? 0.02 : 0.12) << lights << ", " << words;
        }
    }
}

TEST_P(Budgets, RenderTheSameImageInShortSubmissions) {
    // Over a million pixels, so that they are shaded in two bands. Orthographic depth is as precise without clip
    // control.
    const app::Options options = parseOptions("--lights 3k --max-lights 2 --size 1100x1000 --ortho 6 --cell-pixels 64");
    rhi::Device minimalDevice({.api = GetParam(), .validate = true, .minimal = true});
    ASSERT_TRUE(minimalDevice.info().needsShortSubmissions);
    const Frame expected = render(createRoom(), options);
    EXPECT_GT(expected.clusters.foldedReferences, 0);
    EXPECT_LT(compareImages(app::renderLinear(minimalDevice, createRoom(), options), expected.image).blockError, 0.01);
    app::requireNoValidationErrors(minimalDevice);
}

TEST_P(Budgets, DebugViewShowsTheFoldedFraction) {
    Scene scene = createRoom();
    scene.lights = parity::createRandomLights(200, {{-3, 0.2, -2}, {-2, 1, 0}}, {1, 1.5});
    scene.lights.push_back({.position = {2, 2, 1}, .range = 9});
    const Image fractions = render(scene, "--max-lights 4 --show budget").image;
    EXPECT_GT(fractions.at(38, 42).r, 0.3);
    EXPECT_EQ(fractions.at(100, 60).r, 0);
}

ON_EVERY_API(Budgets);

} // namespace
} // namespace myriad::test
