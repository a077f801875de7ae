#include "support/rendering.h"

namespace myriad::test {
namespace {

class PathView : public RenderTest {
protected:
    static Scene createLitRoom() {
        Scene scene = createRoom();
        parity::addQuad(scene, {-1, 3.9, 0}, {2, 0, 0}, {0, 0, 2}, {.emissive = vec3(8)});
        return scene;
    }
};

TEST_P(PathView, DebugViewsMatchForward) {
    for (const std::string view : {"--show albedo", "--show normal", "--show depth", "--show depth --ortho 5"})
        EXPECT_LT(
            compareImages(render(createLitRoom(), view + " --renderer path").image, render(createLitRoom(), view).image)
                .meanError,
            0.003)
            << view;
}

TEST_P(PathView, TheDenoiserCutsTheErrorAndKeepsTheEnergy) {
    const std::string arguments = "--renderer path --size 96x54 --environment 0.2,0.3,0.4 --bounces 2 --filter point ";
    const Image converged = render(createLitRoom(), arguments + "--spp 128 --first-sample 8").image;
    const double noisy = compareImages(render(createLitRoom(), arguments + "--spp 4").image, converged).meanError;
    const ImageDifference denoised =
        compareImages(render(createLitRoom(), arguments + "--spp 4 --denoise on").image, converged);
    EXPECT_LT(denoised.meanError, 0.7 * noisy);
    EXPECT_NEAR(denoised.energyError, 0, 0.02);
}

TEST_P(PathView, TheDenoiserKeepsALampsLightOffTheWallAroundIt) {
    Scene scene = createLitRoom();
    parity::addQuad(scene, {-1, 1, -3.99}, {1, 0, 0}, {0, 1, 0}, {.baseColor = {0, 0, 0, 1}, .emissive = vec3(20)});
    const std::string arguments = "--renderer path --size 96x54 --bounces 2 --spp 1 ";
    EXPECT_NEAR(
        compareImages(render(scene, arguments + "--denoise on").image, render(scene, arguments).image).energyError, 0,
        0.02);
}

TEST_P(PathView, SamplesAccumulateUntilTheCameraOrALightMoves) {
    const Scene scene = createLitRoom();
    const app::Options options = parseOptions("--renderer path --size 16x16 --lights 40 --spp 2");
    app::SceneContext sceneContext(device, scene, options);
    app::ViewContext viewContext(sceneContext, options);
    const auto renderAndGetSampleCount = [&] {
        viewContext.renderFrames(1);
        return viewContext.view.getRenderer().pathCount();
    };
    EXPECT_EQ(renderAndGetSampleCount(), 2);
    viewContext.shot.exposureEv = 1;
    EXPECT_EQ(renderAndGetSampleCount(), 4);
    viewContext.time += 1;
    EXPECT_EQ(renderAndGetSampleCount(), 2);
    viewContext.shot.camera.eye.x += 0.01;
    EXPECT_EQ(renderAndGetSampleCount(), 2);
    EXPECT_EQ(renderAndGetSampleCount(), 4);
}

ON_EVERY_API(PathView);

} // namespace
} // namespace myriad::test
