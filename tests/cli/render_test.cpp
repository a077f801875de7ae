#include "wall.h"

#include <myriad/core/error.h>
#include <myriad/core/image_compare.h>

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace myriad::test {
namespace {

class RenderCommand : public WallTest {
protected:
    Image render(const std::string& options, const std::string& name = "image.pfm") {
        std::filesystem::remove(directory / name);
        EXPECT_TRUE(succeeds("render" + kWall + "--api gl --lights 200 -o " + name + " " + options));
        return image(name);
    }

    static vec3 getCentrePixel(const Image& actual) { return actual.at(kSize.x / 2, kSize.y / 2); }
    static constexpr double kTolerance = 0.005; ///< The default of `myriad diff`.
};

TEST_F(RenderCommand, EveryApiAndFormatHoldsTheSameImage) {
    const Image reference = render("");
    ASSERT_EQ(reference.size, kSize);
    EXPECT_GT(std::ranges::count_if(reference.pixels, [](const vec4& pixel) { return pixel.r > 0.01F; }), 100);
    Image display = reference;
    for (vec4& pixel : display.pixels)
        pixel = glm::convertLinearToSRGB(pixel / 2.0F);

    for (const char* api : {"vulkan", "gl", "gles"}) {
        for (const std::string format : {"png", "exr", "pfm"}) {
            const Image actual =
                render(fmt::format("--api {} --validate --tonemap none --exposure -1", api), "image." + format);
            EXPECT_LT(compareImages(actual, format == "png" ? display : reference).meanError, kTolerance)
                << api << ", " << format;
        }
    }
}

TEST_F(RenderCommand, DrawsTheAtriumWithoutAnyFile) {
    ASSERT_TRUE(succeeds("render atrium --size 96x54 --lights 4000 --api gl --validate -o atrium.png"));
    std::set<std::tuple<float, float, float>> colours;
    const Image actual = image("atrium.png");
    for (const vec4& pixel : actual.pixels)
        colours.emplace(pixel.r, pixel.g, pixel.b);
    EXPECT_GT(colours.size(), 1000);
}

TEST_F(RenderCommand, FallsBackToAnApiThatWorksAndSaysWhich) {
    const Outcome outcome = run("render" + kWall + "-o unlit.pfm", kWithoutVulkan);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(outcome.out.starts_with("gl on ")) << outcome.out;
    EXPECT_NE(outcome.out.find("as a fallback from vulkan: "), std::string::npos) << outcome.out;
    EXPECT_GT(getCentrePixel(image("unlit.pfm")).b, 0.1F) << "a scene without lights must not open black";
}

TEST_F(RenderCommand, TheSeedAndTheTimeDecideTheLights) {
    const Image first = render("--seed 5 --time 2");
    EXPECT_LT(compareImages(render("--seed 5 --time 2 --frames 3"), first).meanError, kTolerance);
    EXPECT_GT(compareImages(render("--seed 6 --time 2"), first).meanError, 10 * kTolerance);
    EXPECT_GT(compareImages(render("--seed 5 --time 9"), first).meanError, 10 * kTolerance);
}

TEST_F(RenderCommand, ShowsTheSurface) {
    EXPECT_LT(glm::distance(getCentrePixel(render("--show albedo")), kAlbedo), 1e-3F);
    EXPECT_LT(glm::distance(getCentrePixel(render("--show normal")), vec3(0, 0, 1)), 1e-3F);
}

TEST_F(RenderCommand, ShowsDepthAsMetresFromTheEye) {
    const Image depth = render("--show depth");
    for (uint32_t y = 0; y < kSize.y; ++y) {
        for (uint32_t x = 0; x < kSize.x; ++x) {
            const vec2 onWall = (vec2(x, y) - vec2(kSize / 2U)) * vec2(0.16F, -0.16F);
            const bool hit = onWall.x > -1 && onWall.x < 3 && onWall.y > -1;
            ASSERT_NEAR(depth.at(x, y).r, hit ? glm::length(vec3(onWall, 2)) : 0, 1e-4) << x << ", " << y;
        }
    }
}

TEST_F(RenderCommand, ShowsEachClusterInAColourWithOneCountOfLights) {
    const Image clusters = render("--show clusters --cell-pixels 8");
    const Image counts = render("--show light-count --cell-pixels 8 --stats stats.json");
    std::map<std::tuple<float, float, float>, float> countOfCluster;
    float maxCount = 0;
    for (size_t i = 0; i < counts.pixels.size(); ++i) {
        const vec4& colour = clusters.pixels[i];
        const float count = counts.pixels[i].r;
        EXPECT_EQ(countOfCluster.try_emplace({colour.r, colour.g, colour.b}, count).first->second, count);
        maxCount = std::max(maxCount, count);
    }
    EXPECT_GT(countOfCluster.size(), 4);
    EXPECT_GT(maxCount, 0);
    EXPECT_LE(maxCount, json("stats.json").at("max_list").get<float>());
}

} // namespace
} // namespace myriad::test
