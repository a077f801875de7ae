#include "support/rendering.h"

namespace myriad::test {
namespace {

class Multisampling : public RenderTest {
protected:
    /// Rails that are thinner than a pixel and run far away, over a floor that is seen at a grazing angle.
    static Scene createRailScene() {
        Scene scene = createRunway();
        for (int i = -8; i <= 8; ++i) {
            const double x = 0.4 * i + 0.1;
            parity::addQuad(scene, {x, 0, -3.0 - std::abs(i)}, {0.02, 0, 0}, {0.3, 4, 0});
            parity::addQuad(scene, {x, 1.4, 0}, {0.03, 0, 0}, {0, 0.3, -60}, {.doubleSided = true});
        }
        scene.lights = parity::createRandomLights(600, {{-5, 0, -40}, {5, 4, 0}}, {1, 6});
        return scene;
    }
};

TEST_P(Multisampling, ShadesAnEdgeByItsCoverage) {
    Scene scene;
    parity::addQuad(scene, {-8, -9, 0}, {8.2, 0, 0}, {1, 18, 0}, {.unlit = true});
    const Image image = render(scene, "--size 16x16 --ortho 16 --eye 0,0,3 --target 0,0,0 --msaa 4").image;
    for (uint32_t y = 0; y < 16; ++y)
        EXPECT_NEAR(image.at(8, y).r, glm::clamp(0.2 + (16.5 - y) / 18, 0.0, 1.0), 0.15) << y;
}

TEST_P(Multisampling, ThinAndGrazingGeometryMatchesBrute) {
    EXPECT_TRUE(matchesBrute(createRailScene(), "--msaa 4"));
    EXPECT_TRUE(matchesBrute(createRailScene(), "--msaa 4 --cell-pixels 8 --eye 0,0.05,0 --target 0,0.05,-9"));
}

TEST_P(Multisampling, EdgesAndGlassLoseNoMoreToTheBudgetThanOneSampleDoes) {
    const std::string capped = "--size 64x36 --max-lights 3 --cell-pixels 8 --msaa ";
    Scene scene = createRailScene();
    const Comparison single = compareWithBrute(scene, capped + "1");
    for (const float transmission : {0.0F, 0.3F}) {
        SCOPED_TRACE(transmission);
        for (Material& material : scene.materials)
            material.transmission = transmission;
        const Comparison multiple = compareWithBrute(scene, capped + "4");
        EXPECT_GT(multiple.clusters.foldedReferences, multiple.clusters.references / 4);
        EXPECT_LT(multiple.meanError, 1.1 * single.meanError);
        EXPECT_LT(multiple.energyError, single.energyError + 0.005);
    }
}

ON_EVERY_API(Multisampling);

} // namespace
} // namespace myriad::test
