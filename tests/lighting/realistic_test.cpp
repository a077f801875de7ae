// Lighting in realistic scenes. The parity suite runs these scenes on the other APIs.
#include "cases/lighting_cases.h"
#include "cases/scenes.h"
#include "support/files.h"
#include "support/rendering.h"

#include <myriad/scene/load.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {
namespace {

class Realistic : public RenderTest {
protected:
    /// Renders a lighting case with `arguments` in both raster renderers, and compares it with brute force.
    void expectCaseMatches(const std::string& name, const std::string& arguments, double maxError = 0.02,
                           const Scene& building = {}) {
        const app::LightingCase& lightingCase = app::findLightingCase(name);
        const Scene scene = lightingCase.createScene(building);
        for (const std::string renderer : {"--renderer forward ", "--renderer deferred "}) {
            const Comparison result = compareWithBrute(scene, lightingCase.apply(parseOptions(renderer + arguments)));
            EXPECT_LT(result.meanError, maxError) << name << " " << renderer;
            EXPECT_NEAR(result.energyError, 0, 0.015) << name << " " << renderer;
        }
    }

    /// Returns the error of `scene` against the same scene with only its first `visibleCount` lights.
    ImageDifference compareWithoutHiddenLights(Scene scene, size_t visibleCount, const std::string& arguments) {
        const Image image = render(scene, arguments).image;
        scene.lights.resize(visibleCount);
        const Image expected = render(scene, arguments + " --assign brute").image;
        EXPECT_GT(computeEnergy(expected), 0);
        return compareImages(image, expected);
    }

    /// Returns the greatest result of measurePop over five steps of 1 mm, with shadows.
    double measureWalkingPop(const Scene& scene, std::string arguments) {
        arguments += " --renderer deferred --shadows on --size 16x1080 ";
        app::SceneContext sceneContext(device, scene, parseOptions(arguments));
        app::ViewContext clipmap(sceneContext, parseOptions(arguments));
        app::ViewContext brute(sceneContext, parseOptions(arguments + "--assign brute"));
        const auto renderStep = [](app::ViewContext& viewContext) {
            viewContext.shot.camera.eye.z -= 0.001;
            viewContext.renderFrames(1);
            return viewContext.view.readLinear();
        };
        double maxPop = 0;
        std::array before{renderStep(clipmap), renderStep(brute)};
        for (int step = 0; step < 5; ++step) {
            const std::array after{renderStep(clipmap), renderStep(brute)};
            maxPop = std::max(maxPop, measurePop(before, after));
            before = after;
        }
        EXPECT_TRUE(clipmap.view.getRenderer().measure().budgetActed);
        return maxPop;
    }

    /// A strip of a 1080p image, so that cells are as many pixels wide as they are there.
    static inline const std::string kFullHeight = "--size 48x1080";
};

TEST_P(Realistic, ASealedRoomGetsNoLightFromItsNeighbour) {
    for (const char* name : {"rooms_8", "rooms_50", "rooms_2000"})
        for (const std::string renderer : {"forward", "deferred"})
            EXPECT_LT(compareWithoutHiddenLights(app::findLightingCase(name).createScene({}), 1,
                                                 "--shadows on --renderer " + renderer)
                          .meanError,
                      0.005)
                << name << " " << renderer;
}

TEST_P(Realistic, FoldedLightIsShadowed) {
    EXPECT_LT(compareWithoutHiddenLights(app::createTwoRooms(50, 100), 1, "--shadows on --max-lights 0").meanError,
              0.03);
}

TEST_P(Realistic, TheVoxelRendererKeepsARoomSealed) {
    const std::string arguments = "--renderer voxel --resolution 128 --bounces 0";
    EXPECT_LT(compareWithoutHiddenLights(app::createTwoRooms(50, 100), 1, arguments).meanError, 0.005);
}

TEST_P(Realistic, StripsOnBothSidesOfAWallDoNotMerge) {
    constexpr int kStripLights = 1500;
    Scene scene = app::createTwoRooms(0, 0);
    scene.lights.clear();
    for (const auto& [x, intensity] : {std::pair(-0.25, vec3(0.01, 0.005, 0)), {0.25, vec3(0, 0.05, 0.1)}})
        for (int i = 0; i < kStripLights; ++i)
            scene.lights.push_back({{x, 2.6, -2.4 + 4.8 * i / kStripLights}, intensity});
    const Frame frame = render(scene, "--shadows on --size 64x36");
    EXPECT_LT(frame.clusters.lightsPerPixel, 100);
    EXPECT_EQ(std::ranges::max(frame.image.pixels, {}, &vec4::b).b, 0);
    EXPECT_LT(compareWithoutHiddenLights(scene, kStripLights, "--shadows on --size 64x36").meanError, 0.02);
}

TEST_P(Realistic, LampsInSponza) {
    SKIP_WITHOUT_DATA("sponza");
    expectCaseMatches("lamps", "--size 24x1080", 0.02, loadScene(getDataDirectory() / "sponza/Sponza.gltf"));
}

TEST_P(Realistic, AGlossyFloorKeepsItsHighlights) {
    expectCaseMatches("hall", kFullHeight);
}

TEST_P(Realistic, DenseLightsMerge) {
    expectCaseMatches("led", "--size 64x36", 0.05);
    expectCaseMatches("sparks", "--size 64x36");
    EXPECT_LT(render(app::createLedRoom(), "--size 64x36").clusters.lightsPerPixel, 128);
}

TEST_P(Realistic, DimLightsWithoutARangeKeepTheirEnergyInEveryRenderer) {
    for (const std::string renderer :
         {"forward", "deferred", "forward --assign brute", "voxel --resolution 64 --bounces 0", "path --spp 8"}) {
        const std::string arguments = "--size 32x18 --renderer " + renderer;
        const double expected = computeEnergy(render(app::createDimCluster(100), arguments).image);
        EXPECT_GT(expected, 0);
        EXPECT_NEAR(computeEnergy(render(app::createDimCluster(10'000), arguments).image) / expected, 1, 0.015)
            << renderer;
    }
}

TEST_P(Realistic, MultisampledEdgesAreNotDark) {
    const Scene atrium = loadScene("atrium");
    const app::LightingCase& lightingCase = app::findLightingCase("multisampled");
    const Comparison result = compareWithBrute(atrium, lightingCase.apply(parseOptions("--size 24x1080")));
    EXPECT_LT(result.meanError, 0.02);
    EXPECT_NEAR(result.energyError, 0, 0.015);

    // Brute force must not shadow the edges either. Nothing in an empty room casts a shadow.
    Scene empty = createRoom();
    empty.instances.pop_back();
    empty.lights = {{.position = {0, 2, 0}}};
    const Image expected = render(empty, "--msaa 4").image;
    for (const std::string assign : {"clipmap", "brute"})
        EXPECT_LT(compareImages(render(empty, "--msaa 4 --shadows on --assign " + assign).image, expected).meanError,
                  1e-4);
}

TEST_P(Realistic, AlphaMasksCastShadowsAndAreStoredOncePerMesh) {
    expectCaseMatches("masked", "--size 320x180");
    Scene scene = app::createMaskedCubes(400);
    const ShadowGridDesc desc{.resolution = 400};
    const size_t maskedBytes = ShadowGrid(device, scene, desc).memoryBytes();
    scene.materials[0] = {};
    EXPECT_LT(maskedBytes, ShadowGrid(device, scene, desc).memoryBytes() + 100'000);
}

TEST_P(Realistic, ARailingCastsThinShadows) {
    expectCaseMatches("stairwell", kFullHeight);
}

TEST_P(Realistic, AnOfficeWithAGlassWall) {
    expectCaseMatches("office", "--size 24x1080");
}

TEST_P(Realistic, ATransparentSurfaceIsShadowed) {
    Scene scene;
    parity::addQuad(scene, {-3, 0, 3}, {6, 0, 0}, {0, 0, -6}, {.baseColor = {1, 1, 1, 0.4}, .blended = true});
    app::addBox(scene, {{-1.2, 0.5, -1}, {0.7, 0.7, 0.4}}, {});
    scene.lights = parity::createRandomLights(6, {{-1, 1.5, -1}, {1, 2.5, 1}}, {6, 8});
    scene.directionalLights = {{.direction = {0.3, -1, 0.4}}};
    scene.cameras.emplace_back(Camera{.eye = {0, 1, 3}}).lookAt(dvec3(0));
    const Image expected = render(scene, "--shadows on --assign brute").image;
    EXPECT_GT(compareImages(render(scene).image, expected).meanError, 0.1);
    for (const std::string renderer : {"forward", "deferred"})
        EXPECT_LT(compareImages(render(scene, "--shadows on --renderer " + renderer).image, expected).meanError, 0.01);
}

TEST_P(Realistic, TheSameCommandIsBitwiseReproducible) {
    const auto expectRepeatable = [&](const Scene& scene, const std::string& arguments) {
        EXPECT_TRUE(render(scene, arguments).image.pixels == render(scene, arguments).image.pixels) << arguments;
    };
    expectRepeatable(loadScene("atrium"), "--renderer deferred --lights 20k --workload mixed");
    expectRepeatable(app::createOffice(), "--renderer deferred --shadows on --size 64x36");
    expectRepeatable(createRoom(), "--renderer deferred --lights 30k --workload flood --size 48x27");
}

TEST_P(Realistic, WalkingThroughAnOfficeNeverPops) {
    EXPECT_LT(measureWalkingPop(app::createOffice(), ""), 0.02);
}

TEST_P(Realistic, WalkingPastARailingNeverPops) {
    EXPECT_LT(measureWalkingPop(app::createStairwell(), "--max-lights 8"), 0.02);
}

TEST_P(Realistic, AThinShadowFromANearbyLampIsUnbroken) {
    Scene scene;
    parity::addQuad(scene, {-3, 0, 3}, {6, 0, 0}, {0, 0, -6});
    app::addBox(scene, {{-1, 0.04, -0.003}, {1, 0.046, 0.003}}, {});
    scene.instances.back().worldFromMesh = glm::rotate(dmat4(1), 0.3, {0, 1, 0}) * scene.instances.back().worldFromMesh;
    scene.lights = {{.position = {0, 0.12, 0.06}, .intensity = vec3(0.1), .range = 0.5}};
    scene.cameras.emplace_back(Camera{.eye = {0, 2, -0.3}}).lookAt(dvec3(0));
    EXPECT_LT(compareWithBrute(scene, "--shadows on --size 128x1080").blockError, 0.02);
}

TEST_P(Realistic, DirectionalAndPartialLightsShareTheShadowMask) {
    Scene scene = app::createStairwell();
    // The stairwell is closed, so a directional light whose bit is misread adds light or removes a lamp's.
    for (uint32_t count = 0; count < gpu::kMaxDirectionalLights; ++count)
        scene.directionalLights.push_back({.direction = {0.1 * count - 0.8, -1, 0.3}});
    EXPECT_LT(compareWithBrute(scene, "--shadows on --size 16x1080").meanError, 0.01);
}

TEST_P(Realistic, KeptListsGetNewShadowMasks) {
    const Scene scene = app::createStairwell();
    const app::Options options = parseOptions("--renderer deferred --shadows on --fov 90");
    app::SceneContext sceneContext(device, scene, options);
    app::ViewContext viewContext(sceneContext, options);
    viewContext.renderFrames(1);
    viewContext.shot.camera.fovDegrees = 80;
    viewContext.shot.keepsAssignment = true;
    viewContext.renderFrames(1);
    const Image kept = viewContext.view.readLinear();
    const Image expected = render(scene, "--renderer deferred --shadows on --fov 80 --assign brute").image;
    // Some pixels now fall in cells that were not marked, and are black.
    size_t matchCount = 0;
    size_t litCount = 0;
    for (size_t i = 0; i < kept.pixels.size(); ++i) {
        litCount += kept.pixels[i].r > 0;
        matchCount += kept.pixels[i].r > 0 && std::abs(kept.pixels[i].r / expected.pixels[i].r - 1) < 0.02;
    }
    EXPECT_GT(litCount, kept.pixels.size() / 4);
    EXPECT_GT(matchCount, litCount * 9 / 10);
}

TEST_P(Realistic, OccludedLightsLeaveTheListsAndFewRaysAreTraced) {
    const ClusterStats stats = render(app::createTwoRooms(50, 100), "--shadows on " + kFullHeight).clusters;
    EXPECT_LT(stats.lightsPerPixel, 2);
    EXPECT_GT(stats.shadowRaysPerPixel, 0.1);
    EXPECT_LT(stats.shadowRaysPerPixel, 5);
}

INSTANTIATE_TEST_SUITE_P(, Realistic, testing::Values(rhi::Api::Vulkan), [](const auto&) { return "vulkan"; });

} // namespace
} // namespace myriad::test
