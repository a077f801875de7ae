// Linear output has the range of full floats, whatever the color target.
#include "support/rendering.h"

#include <myriad/render/exposure.h>

namespace myriad::test {
namespace {

class Radiance : public RenderTest {
protected:
    static constexpr std::array kLevels{2e5F, 3e15F, 0.5F, 1e-6F, 1e-12F};

    /// Returns a strip of emitters, one for each of kLevels, that are each 4 pixels wide.
    static Scene createEmitters() {
        Scene scene{.cameras = {{.eye = {2.5, 0.5, 2}, .orthoHeight = 1}}};
        for (double x = 0; const float level : kLevels)
            parity::addQuad(scene, {x++, -1, 0}, {1, 0, 0}, {0, 3, 0}, {.emissive = level * vec3(1, 0.5, 0.1)});
        return scene;
    }

    void expectLevels(const Scene& scene, const std::string& arguments, float transmittance = 1) {
        app::Options options = parseOptions("--size 20x4 " + arguments);
        options.prefersFloatTarget = arguments.empty();
        const Image image = render(scene, options).image;
        for (uint32_t i = 0; i < kLevels.size(); ++i)
            EXPECT_TRUE(isNear(vec3(image.at(4 * i + 2, 2)) / (kLevels[i] * transmittance), {1, 0.5, 0.1}, 0.005))
                << arguments << ": " << kLevels[i];
    }
};

TEST_P(Radiance, IsNeitherClampedNorFlushedToZero) {
    for (const char* arguments :
         {"", "--renderer forward", "--exposure 10", "--msaa 4", "--renderer deferred", "--renderer path --bounces 0"})
        expectLevels(createEmitters(), arguments);
}

TEST_P(Radiance, KeepsItsRangeBehindATransparentSurface) {
    Scene scene = createEmitters();
    parity::addQuad(scene, {-1, -1, 1}, {7, 0, 0}, {0, 3, 0}, {.baseColor = {0, 0, 0, 0.75}, .blended = true});
    for (const char* arguments : {"--renderer forward", "--renderer deferred"})
        expectLevels(scene, arguments, 0.25);
}

TEST_P(Radiance, ThePreviewHasAnEvenGridOfThePixels) {
    const Scene scene = createEmitters();
    const app::Options options = parseOptions("--size 1280x256 --msaa 4");
    app::SceneContext sceneContext(device, scene, options);
    app::ViewContext viewContext(sceneContext, options);
    viewContext.renderFrames(1);
    const Image preview = viewContext.view.getRenderer().readPreview();
    ASSERT_EQ(preview.size, uvec2(256));
    EXPECT_TRUE(isNear(preview.at(128, 100), {0.5, 0.25, 0.05}, 0.001));
    const Image image = viewContext.view.readLinear();
    EXPECT_EQ(viewContext.view.getRenderer().readPreview().at(70, 100), image.at(5 * 70 + 2, 100));
}

TEST_P(Radiance, OfSunlitMetalMatchesThePathTracer) {
    Scene scene{.directionalLights = {{.direction = {0, -1, 0}, .illuminance = vec3(1e5)}}};
    parity::addQuad(scene, {-10, 0, 10}, {20, 0, 0}, {0, 0, -20}, {.metallic = 1, .roughness = 0.3});
    const std::string view = "--size 16x16 --eye=0,5,0.5 --target=0,0,0 --fov 40 ";
    const Image expected = render(scene, view + "--renderer path --filter point").image;
    EXPECT_GT(expected.at(8, 8).r, 5e5);
    for (const std::string arguments : {"", "--msaa 4", "--renderer deferred"})
        EXPECT_LT(compareImages(render(scene, view + arguments).image, expected).meanError, 0.01) << arguments;
}

TEST_P(Radiance, OfGeneratedLightsDoesNotDependOnTheModelsSize) {
    const auto renderAtScale = [&](double scale) {
        Scene scene = createRoom();
        for (Instance& instance : scene.instances)
            instance.worldFromMesh = dmat4(glm::dmat3(scale)) * instance.worldFromMesh;
        scene.cameras[0].eye *= scale;
        return computeEnergy(render(scene, "--size 32x18 --lights 20k").image);
    };
    const double expected = renderAtScale(1);
    EXPECT_GT(expected, 0);
    for (const double scale : {0.0005, 0.03, 100.0})
        EXPECT_NEAR(renderAtScale(scale) / expected, 1, 0.05) << scale;
}

ON_EVERY_API(Radiance);

TEST(MeteredExposure, TakesTheLitPixelsToMiddleGreyAndIgnoresHighlights) {
    Image image({100, 1}, vec4(0));
    EXPECT_EQ(computeMeteredExposure(image), std::nullopt);
    std::fill_n(image.pixels.begin(), 50, vec4(0.18F * 1024));
    EXPECT_EQ(computeMeteredExposure(image), -10);
    image.pixels[0] = vec4(1e12);
    EXPECT_EQ(computeMeteredExposure(image), -10);
}

} // namespace
} // namespace myriad::test
