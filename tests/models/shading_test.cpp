// What the Khronos samples check of materials and lights.
#include "model.h"
#include "parity/reference.h"

#include <algorithm>

namespace myriad::test {
namespace {

class SampleShading : public ModelTest {
protected:
    /// AlphaBlendModeTest's panels fade out from the bottom to the top.
    static double getHeightForAlpha(double alpha) { return 1.07 - 1.56 * (alpha - 0.5); }

    OrthoImage renderPanels(const Scene& scene, const std::string& arguments) {
        return renderOrtho(scene, {0, 1, 0}, 2.4, "--size 384x128 --environment 1,1,1 " + arguments);
    }
};

TEST_P(SampleShading, AlphaIsIgnoredOrCutAtItsLevel) {
    const OrthoImage depth = renderPanels(loadModel("AlphaBlendModeTest"), "--show depth");
    EXPECT_NEAR(depth.at(-3, getHeightForAlpha(0.02)).r, 30, 1e-3);
    for (const auto& [x, cutoff] : {std::pair{0.0, 0.25}, {1.5, 0.5}, {3.0, 0.75}}) {
        EXPECT_NEAR(depth.at(x, getHeightForAlpha(cutoff + 0.03)).r, 30, 1e-3) << cutoff;
        EXPECT_GT(depth.at(x, getHeightForAlpha(cutoff - 0.03)).r, 30.1) << cutoff;
    }
}

TEST_P(SampleShading, AlphaBlendsAlongItsRampAndShowsTicksButNoCross) {
    Scene scene = loadModel("AlphaBlendModeTest");
    const OrthoImage blended = renderPanels(scene, "");
    EXPECT_EQ(std::ranges::count_if(blended.image.pixels, isRed), 0);
    EXPECT_GT(blended.computeFraction({-2.6, 0}, 0.25, isGreen), 0);
    EXPECT_GT(blended.computeFraction({-1.1, 0}, 0.25, isGreen), 0);

    Material& ramp = *std::ranges::find(scene.materials, true, &Material::blended);
    ramp.baseColor.a = 0;
    const OrthoImage behind = renderPanels(scene, "");
    ramp.blended = false;
    const OrthoImage opaque = renderPanels(scene, "");
    for (const float alpha : {0.1F, 0.3F, 0.5F, 0.7F, 0.9F}) {
        const dvec3 point(-1.5, getHeightForAlpha(alpha), 0);
        EXPECT_TRUE(isNear(blended.at(point), glm::mix(behind.at(point), opaque.at(point), alpha))) << alpha;
    }
}

TEST_P(SampleShading, VertexColorsAreTheirPositions) {
    const OrthoImage front = renderOrtho(loadModel("BoxVertexColors"), dvec3(0.5), 1, "--show albedo");
    for (const double x : {0.1, 0.5, 0.9})
        for (const double y : {0.1, 0.5, 0.9})
            EXPECT_TRUE(isNear(front.at(x, y), {x, y, 1}));
}

TEST_P(SampleShading, EmissionDoublesFromCubeToCube) {
    const OrthoImage front = renderOrtho(loadModel("EmissiveStrengthTest"), dvec3(0), 16, "");
    for (int i = 0; i < 5; ++i)
        EXPECT_TRUE(isNear(front.at(3 * i - 6, 0) / static_cast<float>(1 << i), {0.1, 0.5, 0.9}, 0.002)) << i;
}

TEST_P(SampleShading, UnlitObjectsAreFlatUnderAnyLight) {
    const OrthoImage front = renderOrtho(loadModel("UnlitTest"), dvec3(0), 5, "--lights 50 --environment 3,2,1");
    for (const double x : {-1.2, 1.2}) {
        const vec3 color(x<0, 0.2176, x> 0);
        const auto isOff = [&](const vec4& pixel) { return isCovered(pixel) && !isNear(pixel, color, 0.001); };
        EXPECT_GT(front.computeFraction({x, 0}, 2.1, isCovered), 0.7);
        EXPECT_EQ(front.computeFraction({x, 0}, 2.1, isOff), 0);
    }
}

TEST_P(SampleShading, SpheresGrowRoughToTheRightAndMetallicUpwards) {
    Scene scene = loadModel("MetalRoughSpheresNoTextures");
    scene.directionalLights = {{.direction = {1, -1, -1}, .illuminance = vec3(4)}};
    const OrthoImage front = renderOrtho(scene, {0.003, 0.003, 0}, 0.007, "--size 105x105");
    for (int row = 0; row <= 6; ++row) {
        for (int column = 0; column <= 6; ++column) {
            const Material material{.baseColor = scene.materials[0].baseColor,
                                    .metallic = static_cast<float>(row) / 6,
                                    .roughness = static_cast<float>(column) / 6};
            EXPECT_TRUE(isNear(front.at(0.001 * column, 0.001 * row),
                               parity::computeRadiance(scene, material, dvec3(0), {0, 0, 1}, {0, 0, 1}), 0.02))
                << row << ", " << column;
        }
    }
}

TEST_P(SampleShading, TransmissionTestTintsWhatIsBehindBothWalls) {
    Scene scene = loadModel("TransmissionTest");
    scene.materials[0] = {.unlit = true}; // The cloth.
    const OrthoImage front = renderOrtho(scene, dvec3(0), 1, "--size 256x256");
    const auto twice = [](const vec3& tint) { return 0.96F * tint * 0.96F * tint; };
    const auto computeColorFraction = [&](const dvec2& sphere, const vec3& color) {
        return front.computeFraction(sphere, 0.1, [&](const vec4& pixel) { return !!isNear(pixel, color, 0.02); });
    };
    const vec3 yellow = twice({0.847, 0.871, 0.093});
    EXPECT_EQ(computeColorFraction({-0.367, 0.226}, yellow), 1);
    EXPECT_EQ(computeColorFraction({-0.367, 0}, yellow), 1);

    // Masks cut holes, and metal and the transmission map stop the light.
    EXPECT_GT(computeColorFraction({-0.133, 0.229}, vec3(1)), 0.05);
    EXPECT_GT(computeColorFraction({-0.133, 0.229}, twice({0.15, 0.831, 0.191})), 0.05);
    EXPECT_GT(computeColorFraction({-0.367, -0.234}, vec3(0)), 0.2);
    EXPECT_GT(computeColorFraction({-0.367, -0.234}, yellow), 0.05);
    EXPECT_GT(computeColorFraction({0.101, 0.233}, vec3(0)), 0.2);
    EXPECT_GT(computeColorFraction({0.101, 0.233}, twice({0.956, 0.178, 0.095})), 0.05);
}

TEST_P(SampleShading, TheLampHasFiveLightsAndAShadeThatLetsLightThrough) {
    Scene scene = loadModel("LightsPunctualLamp");
    EXPECT_EQ(scene.lights.size(), 5);
    EXPECT_TRUE(matchesBrute(scene));

    // Beside the bulb, which is opaque.
    const auto shade = [&] { return vec3(renderOrtho(scene, {0.05, 1.2, 0}, 0.5, "").at(0.18, 1.2)); };
    const vec3 lit = shade();
    EXPECT_GT(lit.r, std::max(lit.b, 0.3F)); // The strongest light is warm, and in front.

    scene.lights.clear();
    const vec3 dark = shade();
    parity::addQuad(scene, {-1, 0, -1}, {2, 0, 0}, {0, 2, 0}, {.emissive = vec3(100)});
    EXPECT_GT(shade().r, dark.r + 1);
}

TEST_P(SampleShading, SphereLightsIsLitFromOutsideOnlyByItsTurnedSun) {
    const OrthoImage front = renderOrtho(loadModel("SphereLights"), dvec3(0), 2.2, "");
    const auto isLit = [](const vec4& pixel) { return getMaxComponent(vec3(pixel)) > 0; };
    EXPECT_GT(front.computeFraction({-0.5, 0.2}, 0.4, isLit), 0.95);
    EXPECT_EQ(front.computeFraction({0.5, -0.2}, 0.4, isLit), 0);
}

ON_EVERY_API(SampleShading);

} // namespace
} // namespace myriad::test
