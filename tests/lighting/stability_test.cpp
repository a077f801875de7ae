// The budget's choice does not depend on the lights' order or on where the camera looks, and nothing pops.
#include "parity/probe.h"
#include "support/rendering.h"

#include <myriad/lighting/clipmap_layout.h>

#include <algorithm>
#include <random>

namespace myriad::test {
namespace {

class Stability : public RenderTest {
protected:
    /// The illuminance at points of the floor that the camera sees.
    Image measureFloorIlluminance(const Scene& scene, const std::string& arguments) {
        const app::Options options = parseOptions("--max-lights 8 --budget 4000M --cell-pixels 64 " + arguments);
        app::SceneContext sceneContext(device, scene, options);
        app::ViewContext viewContext(sceneContext, options);
        viewContext.renderFrames(1);
        std::vector<dvec3> points(1024);
        std::ranges::generate(points, [rng = parity::Rng(1)]() mutable {
            return rng.within({{-1, 0, -2}, {0, 0, 0}});
        });
        Image image({32, 32});
        std::ranges::transform(parity::probeClipmap(device, viewContext.view.getAssignment()->prepareBatch(0), points),
                               image.pixels.begin(),
                               [](const parity::ProbeResult& found) { return vec4(found.illuminance, 1); });
        EXPECT_GT(viewContext.view.getRenderer().measure().foldedReferences, 0);
        return image;
    }

    static Scene createDenselyLitRoom() {
        Scene scene = createRoom();
        scene.lights = parity::createRandomLights(1500, {{-4, 0, -4}, {4, 4, 4}}, {1, 3});
        return scene;
    }
};

TEST_P(Stability, ShuffledLightsGiveTheSameImage) {
    Scene scene = createDenselyLitRoom();
    scene.lights.insert(scene.lights.end(), 40, {.position = {0, 1, 0}, .intensity = {0.1, 0, 0}, .range = 3});
    scene.lights.insert(scene.lights.end(), 40, {.position = {0, 1, 0}, .intensity = {0, 0, 0.1}, .range = 3});
    for (const char* arguments : {"--max-lights 16", "--budget 30k"}) {
        const std::string small = std::string(arguments) + " --size 64x36 --cell-pixels 32";
        const Frame before = render(scene, small);
        std::ranges::shuffle(scene.lights, std::mt19937(1));
        const Frame after = render(scene, small);
        EXPECT_GT(before.clusters.foldedReferences, 0);
        EXPECT_EQ(before.clusters.references, after.clusters.references);
        EXPECT_LT(compareImages(after.image, before.image).meanError, 0.001);
    }
}

TEST_P(Stability, TurningTheCameraKeepsTheDiffuseLight) {
    const Image ahead = measureFloorIlluminance(createDenselyLitRoom(), "--size 480x270 --target=-0.5,0,-1");
    for (const char* target : {"--target=2,0.5,-1", "--target=-3,-1,-1"})
        EXPECT_LT(compareImages(
                      measureFloorIlluminance(createDenselyLitRoom(), std::string("--size 480x270 ") + target), ahead)
                      .meanError,
                  0.001);
}

TEST_P(Stability, CroppingTheViewKeepsTheDiffuseLight) {
    const Image whole = measureFloorIlluminance(createDenselyLitRoom(), "--size 800x2160 --fov 90 --target=-0.5,0,-1");
    const double halfFov = glm::degrees(2 * std::atan(0.5));
    const Image cropped = measureFloorIlluminance(createDenselyLitRoom(),
                                                  fmt::format("--size 400x1080 --fov {} --target=-0.5,0,-1", halfFov));
    EXPECT_LT(compareImages(cropped, whole).meanError, 0.001);
}

// The worst case is a wall straight ahead, as a level's border then crosses much of it at once.
TEST_P(Stability, WalkingThroughALevelsBorderNeverPops) {
    Scene scene;
    parity::addQuad(scene, {-3, -3, 0}, {6, 0, 0}, {0, 6, 0});
    scene.lights = parity::createRandomLights(1500, {{-1.5, -1.5, 0}, {1.5, 1.5, 1}}, {0.3, 0.8});
    const std::string view = "--size 48x48 --fov 20 --eye 0,0,2 --target 0,0,0 --cell-pixels 64 --max-lights 4 ";
    const app::Options options = parseOptions(view);
    app::SceneContext sceneContext(device, scene, options);
    app::ViewContext clipmap(sceneContext, options);
    app::ViewContext brute(sceneContext, parseOptions(view + "--assign brute"));

    gpu::ClipmapInfo info{};
    layOutLevels(info, View(sceneContext.shot.camera, options.imageSize(), scene.bounds()),
                 {.scene = scene.bounds(),
                  .lights = 1500,
                  .cellPixels = 64,
                  .smallRange = clipmap.lights.rangeAt(0.1),
                  .mayUseSamples = true});
    const double border = levelEnd(info, 0);
    const auto renderAtDistance = [&](double distance) {
        std::array<Image, 2> images;
        for (app::ViewContext* viewContext : {&clipmap, &brute}) {
            viewContext->shot.camera.eye.z = distance;
            viewContext->renderFrames(1);
            images[viewContext == &brute] = viewContext->view.readLinear();
        }
        return images;
    };
    const auto measureCellSize = [&](double distance) {
        renderAtDistance(distance);
        return parity::probeClipmap(device, clipmap.view.getAssignment()->prepareBatch(0), std::array{dvec3(0)})[0]
            .cell.size()
            .x;
    };
    ASSERT_EQ(2 * measureCellSize(border - 0.002), measureCellSize(border + 0.002));

    for (const double start : {border * 0.97, border * 0.985, border}) {
        std::array<Image, 2> before = renderAtDistance(start - 0.004);
        for (int millimetres = -3; millimetres <= 3; ++millimetres) {
            const std::array<Image, 2> after = renderAtDistance(start + millimetres / 1000.0);
            EXPECT_LT(measurePop(before, after), 0.02) << start << " and " << millimetres << " mm";
            before = after;
        }
    }
    EXPECT_GT(clipmap.view.getRenderer().measure().foldedReferences, 0);
}

TEST_P(Stability, WalkingThroughEveryLevelsBorderMatchesBrute) {
    Scene scene = createRunway();
    scene.lights = parity::createRandomLights(300, {{-4, 0, -60}, {4, 1, 0}}, {0.3, 4});
    for (int millimetres = 0; millimetres < 5; ++millimetres)
        EXPECT_TRUE(matchesBrute(scene, fmt::format("--eye 0,1.5,{} --target 0,0,-6", -millimetres / 1000.0)));
}

ON_EVERY_API(Stability);

} // namespace
} // namespace myriad::test
