// What the Khronos samples check of UVs, samplers and normal maps.
#include "model.h"

#include <numeric>
#include <set>

namespace myriad::test {
namespace {

class SampleTextures : public ModelTest {
protected:
    /// Some columns are real domes, and the others are flat with a normal map. Seen from the back, all are bowls.
    void expectDomes(const std::string& name, const std::vector<double>& columns) {
        for (const double side : {1, -1}) {
            const OrthoImage normals =
                renderOrtho(loadModel(name), dvec3(0), 3, "--size 256x256 --show normal", {0, 0, -side});
            const auto slope = [&](const dvec2& at) {
                const std::vector<vec4> pixels = normals.getRegionPixels(at, 0.02);
                return glm::normalize(vec3(std::accumulate(pixels.begin(), pixels.end(), vec4(0))));
            };
            for (const double x : columns)
                for (const double y : {-0.8, -0.4, 0.0, 0.4, 0.8})
                    for (const dvec2 offset : {dvec2(0.05, 0), dvec2(0, 0.05)})
                        EXPECT_TRUE(isNear(slope(dvec2(x, y) + offset), side * dvec3(10.0 * offset, 0.87), 0.12))
                            << x << ", " << y;
        }
    }
};

TEST_P(SampleTextures, GeneratedTangentsBendNormalsAsGeometryDoes) {
    expectDomes("NormalTangentTest", {-0.96, -0.64, -0.16, 0.16, 0.64, 0.96});
}

TEST_P(SampleTextures, MirroredTangentsBendNormalsAsGeometryDoes) {
    expectDomes("NormalTangentMirrorTest", {-1.275, -0.953, -0.63, -0.293, 0.3, 0.623, 0.945, 1.26});
}

TEST_P(SampleTextures, TextureCoordinateTestHasItsChequersInTheOuterCorners) {
    const OrthoImage front =
        renderOrtho(loadModel("TextureCoordinateTest"), dvec3(0), 2.5, "--size 256x256 --show albedo");
    for (const auto& [corner, color] : {std::pair{dvec2(-1, 1), vec3(0.8, 0.8, 0)},
                                        {{1, 1}, {0.8, 0.08, 0}},
                                        {{-1, -1}, {0, 0.16, 0.8}},
                                        {{1, -1}, {0, 0.8, 0}}}) {
        EXPECT_TRUE(isNear(front.at({corner * dvec2(0.35, 1.05), 0}), color));
        EXPECT_GT(front.computeFraction(1.1 * corner, 0.15, isDark), 0.1);
        EXPECT_EQ(front.computeFraction(corner * dvec2(0.35, 1.1), 0.15, isDark), 0);
        EXPECT_EQ(front.computeFraction(corner * dvec2(1.1, 0.35), 0.15, isDark), 0);
    }
}

TEST_P(SampleTextures, EachBoxOfTextureSettingsTestLooksLikeItsSample) {
    const OrthoImage front =
        renderOrtho(loadModel("TextureSettingsTest"), {1.5, -1, 0}, 9, "--size 128x256 --show albedo");
    for (const double y : {-4.71, -3.68, -2.64, -1.6, -0.57, 0.47, 1.52, 2.54}) {
        const dvec2 tested(0.455, y);
        const double green = front.computeFraction(tested + dvec2(2.145, 0), 0.8, isGreen);
        EXPECT_GT(green, 0.08) << y;
        EXPECT_NEAR(front.computeFraction(tested, 0.8, isGreen), green, 0.05) << y;
        EXPECT_EQ(front.computeFraction(tested, 0.8, isRed), 0) << y;
    }
}

TEST_P(SampleTextures, TextureTransformTestPicksItsTilesAndAimsItsArrows) {
    const OrthoImage front = renderOrtho(loadModel("TextureTransformTest"), dvec3(0), 3.4, "--show albedo");
    EXPECT_TRUE(isNear(front.at(-1.4, 0.9), {0, 0.53, 0}, 0.03));
    EXPECT_TRUE(isNear(front.at(-0.3, 0.9), {0, 0, 0.53}, 0.03));
    EXPECT_TRUE(isNear(front.at(0.8, 0.9), {0, 0.53, 0.53}, 0.03));
    for (const auto& [head, marker] : {std::pair{dvec2(-1.28, -0.84), dvec2(-1.179, -1.066)},
                                       {{-0.11, -0.44}, {0.0185, -0.5685}},
                                       {{0.95, -0.64}, {1.03, -0.8}}}) {
        EXPECT_TRUE(isDark(front.at({head, 0}))) << head.x;
        EXPECT_GT(front.computeFraction(marker, 0.06, isGreen), 0.3) << head.x;
    }
    EXPECT_EQ(front.computeFraction({0.16, -0.71}, 0.06, isDark), 0); // Where the unscaled arrow would end.
}

TEST_P(SampleTextures, MultiUvTestHasAWholeLogoOnAPlainFace) {
    const OrthoImage emission = renderOrtho(loadModel("MultiUVTest"), dvec3(0), 2.1, "");
    EXPECT_GT(emission.at(0.21, -0.05).g, 0.3); // The stem of the T.
    EXPECT_GT(emission.at(-0.63, 0).g, 0.3);    // The thick side of the ring.
    EXPECT_EQ(emission.computeFraction({0, 0.7}, 0.5, isDark), 1);
    EXPECT_EQ(emission.computeFraction({0, -0.7}, 0.5, isDark), 1);

    const OrthoImage albedo = renderOrtho(loadModel("MultiUVTest"), dvec3(0), 2.1, "--show albedo");
    EXPECT_EQ(albedo.computeFraction({0, 0}, 1.8, [&](const vec4& pixel) { return !!isNear(pixel, albedo.at(0, 0)); }),
              1);
}

TEST_P(SampleTextures, TexturedModelsShowTheirImages) {
    for (const char* name : {"BoxTextured", "Box With Spaces", "CesiumBoxWebp", "Duck", "Fox", "Unicode❤♻Test"}) {
        const Image albedo = render(loadModel(name), "--show albedo").image;
        std::set<std::array<float, 3>> colors;
        for (const vec4& pixel : albedo.pixels)
            colors.insert({std::round(8 * pixel.r), std::round(8 * pixel.g), std::round(8 * pixel.b)});
        EXPECT_GT(colors.size(), 4) << name;
    }
}

ON_EVERY_API(SampleTextures);

} // namespace
} // namespace myriad::test
