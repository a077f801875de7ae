#include "support/rendering.h"

#include <glm/gtc/color_space.hpp>

namespace myriad::test {
namespace {

class Films : public RenderTest {
protected:
    /// Returns the display color of a surface that emits `radiance`.
    vec3 renderDisplayColor(const vec3& radiance, const std::string& arguments) {
        Scene scene{.cameras = {{.eye = {0, 0, 1}}}};
        parity::addQuad(scene, {-2, -2, 0}, {4, 0, 0}, {0, 4, 0}, {.emissive = radiance});
        const app::Options options = parseOptions("--size 4x4 " + arguments);
        app::SceneContext sceneContext(device, scene, options);
        app::ViewContext viewContext(sceneContext, options);
        viewContext.renderFrames(1);
        return viewContext.view.readDisplay().at(1, 1);
    }

    static float computeSrgbError(const vec3& shown, const vec3& linear) {
        return getMaxComponent(glm::abs(shown - glm::convertLinearToSRGB(linear)));
    }
};

TEST_P(Films, ExposeThenToneMapThenEncode) {
    const vec3 radiance(0.002, 0.1, 0.25);
    EXPECT_LT(computeSrgbError(renderDisplayColor(radiance, "--tonemap none"), radiance), 0.004);
    EXPECT_LT(computeSrgbError(renderDisplayColor(radiance, "--exposure 1"), 2.0F * radiance), 0.004);
    EXPECT_LT(computeSrgbError(renderDisplayColor(radiance, "--exposure 3 --tonemap reinhard"),
                               radiance / (0.125F + radiance)),
              0.004);
}

TEST_P(Films, DesaturateHighlights) {
    for (const char* curve : {"--tonemap neutral", "--tonemap aces", "--tonemap hable"}) {
        const vec3 bright = renderDisplayColor({2, 1, 0.5}, curve);
        EXPECT_TRUE(bright.r < 1 && bright.r > bright.g && bright.g > bright.b);
        EXPECT_GT(renderDisplayColor({1e9, 5e8, 2e8}, curve).b, 0.99);
    }
}

// The values are Narkowicz's published fit at 0.6 times the radiance.
TEST_P(Films, TheAcesCurveHasItsToeAndShoulder) {
    EXPECT_LT(computeSrgbError(renderDisplayColor({0.02, 0.18, 0.5}, "--tonemap aces"), {0.0049, 0.1401, 0.4385}),
              0.004);
    EXPECT_LT(computeSrgbError(renderDisplayColor({1, 2, 8}, "--tonemap aces"), {0.6733, 0.8397, 0.9833}), 0.004);
}

TEST_P(Films, HablesCurveMeetsWhiteAtHisWhitePoint) {
    EXPECT_LT(computeSrgbError(renderDisplayColor({5.6, 0.5, 0}, "--tonemap hable"), {1, 0.3043, 0}), 0.004);
}

// The pixel is a quarter of the way to the corner.
TEST_P(Films, TheVignetteFollowsTheFourthPowerOfTheCosine) {
    EXPECT_LT(computeSrgbError(renderDisplayColor(vec3(0.5), "--tonemap none --vignette 16"), vec3(0.5F * 0.25F)),
              0.004);
}

ON_EVERY_API(Films);

} // namespace
} // namespace myriad::test
