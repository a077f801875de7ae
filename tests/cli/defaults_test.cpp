// With default options a scene opens readable, or the program says why it does not.
#include "wall.h"

#include <myriad/core/file.h>
#include <myriad/core/image_compare.h>
#include <myriad/core/image_file.h>

#include <fmt/format.h>

namespace myriad::test {
namespace {

class Defaults : public WallTest {
protected:
    /// Gives the wall a point light.
    void setLight(const vec3& position, double intensity, double range = 1000) {
        nlohmann::json gltf = json("wall.gltf");
        gltf["extensions"]["KHR_lights_punctual"]["lights"][0] = {
            {"type", "point"}, {"intensity", intensity}, {"range", range}};
        gltf["nodes"][1] = {{"translation", {position.x, position.y, position.z}}};
        gltf["nodes"][1]["extensions"]["KHR_lights_punctual"]["light"] = 0;
        gltf["scenes"][0]["nodes"] = {0, 1};
        writeFile(directory / "wall.gltf", gltf.dump());
    }

    /// Succeeds if the program exits with 0 and prints one warning, which contains `text`.
    testing::AssertionResult warns(const std::string& arguments, const std::string& text) const {
        const Outcome outcome = run(arguments);
        return testing::AssertionResult(outcome.status == 0 && std::ranges::count(outcome.err, '\n') == 1 &&
                                        outcome.err.starts_with("myriad: warning: ") &&
                                        outcome.err.find(text) != std::string::npos)
               << outcome.status << ": " << outcome.err;
    }

    float readCentreRed(const std::string& name) const { return image(name).at(kSize.x / 2, kSize.y / 2).r; }

    static inline const std::string kMetered = "metered exposure: ";
};

TEST_F(Defaults, AVeryBrightOrDimSceneGetsTheMeteredExposureAndPrintsIt) {
    for (const auto& [intensity, renderer] :
         {std::pair(54351.0, "forward"), {3e9, "forward"}, {2e-9, "forward"}, {1e-3, "path"}}) {
        setLight({0, 0, 3}, intensity);
        const std::string render = fmt::format("render {} --renderer {}", kWall, renderer);
        const Outcome outcome = run(render + " -o metered.png");
        ASSERT_EQ(outcome.err, "");
        ASSERT_NE(outcome.out.find(kMetered), std::string::npos) << outcome.out;
        const double ev = std::stod(outcome.out.substr(outcome.out.find(kMetered) + kMetered.size()));
        // The wall's centre has a luminance of about intensity / 9 * 0.53 / pi, and its mean is a little lower.
        EXPECT_NEAR(ev, std::log2(0.18 / (intensity / 9 * 0.53 / kPi)) + 0.5, 0.5);
        ASSERT_TRUE(succeeds(fmt::format("{} --exposure={} -o explicit.png", render, ev)));
        EXPECT_LT(compareImages(image("metered.png"), image("explicit.png")).meanError, 0.002) << intensity;
    }
}

TEST_F(Defaults, AnOrdinaryOrExplicitExposureStays) {
    setLight({0, 0, 3}, 50);
    EXPECT_EQ(run("render" + kWall + "-o default.png").out.find(kMetered), std::string::npos);
    EXPECT_NE(run("render" + kWall + "--exposure auto -o auto.png").out.find(kMetered), std::string::npos);
    EXPECT_LT(readCentreRed("auto.png"), 0.75 * readCentreRed("default.png"));
    setLight({0, 0, 3}, 50000);
    EXPECT_EQ(run("render" + kWall + "--exposure 0 -o white.png").out.find(kMetered), std::string::npos);
    EXPECT_GT(readCentreRed("white.png"), 0.99);
    EXPECT_EQ(run("render" + kWall + "--exposure auto -o linear.pfm").out.find(kMetered), std::string::npos);
}

TEST_F(Defaults, ASceneThatItsOwnLightsLeaveDarkGetsTheDefaultEnvironment) {
    const std::string render = "render" + kWall + "-o a.pfm ";
    ASSERT_TRUE(succeeds(render));
    const float expected = readCentreRed("a.pfm");
    setLight({1, 1, 0.1}, 1, 0.2);
    EXPECT_TRUE(warns(render, "default environment"));
    EXPECT_NEAR(readCentreRed("a.pfm"), expected, 0.001);
    for (const std::string explicitLighting : {"--environment none", "--lights 0"}) {
        EXPECT_EQ(run(render + explicitLighting).status, 0);
        EXPECT_EQ(readCentreRed("a.pfm"), 0);
    }
}

TEST_F(Defaults, OneSmallEmitterDoesNotTakeThePathTracersEnvironment) {
    const std::string quads = "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nv 1 1 .01\nv 1.2 1 .01\nv 1 1.2 .01\n";
    writeFile(directory / "a.mtl", "newmtl case\nKd .8 .8 .8\nnewmtl led\nKe 0 1 0\n");
    writeFile(directory / "a.obj", "mtllib a.mtl\n" + quads + "usemtl case\nf 1 2 3 4\nusemtl led\nf 5 6 7\n");
    const std::string render = "render a.obj --size 41x25 --eye=0,0,4 --target=0,0,0 ";
    ASSERT_TRUE(succeeds(render + "-o forward.pfm"));
    EXPECT_TRUE(warns(render + "--renderer path --spp 256 -o path.pfm", "default environment"));
    EXPECT_NEAR(readCentreRed("path.pfm"), readCentreRed("forward.pfm"), 0.1 * readCentreRed("forward.pfm"));
}

TEST_F(Defaults, TheDarkSideOfALitSceneStaysDark) {
    nlohmann::json gltf = json("wall.gltf");
    gltf["materials"][0]["doubleSided"] = true;
    writeFile(directory / "wall.gltf", gltf.dump());
    setLight({0, 0, -3}, 50);
    EXPECT_TRUE(warns("render" + kWall + "-o a.pfm", "all of what the camera sees is black"));
    EXPECT_EQ(readCentreRed("a.pfm"), 0);
}

TEST_F(Defaults, ASealedRoomStaysDark) {
    // Six copies of the wall enclose (1, 1, 2), and the scene's only light reaches nothing.
    setLight({50, 0, 0}, 1, 1);
    nlohmann::json gltf = json("wall.gltf");
    gltf["materials"][0]["doubleSided"] = true;
    for (const char* matrix : {"[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,4,1]", "[0,0,1,0, 0,1,0,0, 1,0,0,0, -1,0,1,1]",
                               "[0,0,1,0, 0,1,0,0, 1,0,0,0, 3,0,1,1]", "[1,0,0,0, 0,0,1,0, 0,1,0,0, 0,-1,1,1]",
                               "[1,0,0,0, 0,0,1,0, 0,1,0,0, 0,3,1,1]"}) {
        gltf["scenes"][0]["nodes"].push_back(gltf["nodes"].size());
        gltf["nodes"].push_back({{"mesh", 0}, {"matrix", nlohmann::json::parse(matrix)}});
    }
    writeFile(directory / "wall.gltf", gltf.dump());
    EXPECT_TRUE(warns("render" + kWall + "--eye=0.1,0.2,2 -o a.pfm", "is black"));
    EXPECT_EQ(readCentreRed("a.pfm"), 0);
}

TEST_F(Defaults, ATinyPanoramaKeepsItsLightAboveTheHorizon) {
    writeFile(directory / "floor.obj", "v -9 0 9\nv 9 0 9\nv 9 0 -9\nv -9 0 -9\nf 1 2 3 4\n");
    const std::string render = "render floor.obj --size 41x25 --eye=0,3,0.001 --target=0,0,0 -o a.pfm --environment ";
    ASSERT_TRUE(succeeds(render + "1,1,1"));
    const float expected = readCentreRed("a.pfm");
    for (const uvec2 size : {uvec2(4, 4), uvec2(1, 2)}) {
        Image sky(size, vec4(0));
        std::fill_n(sky.pixels.begin(), sky.pixels.size() / 2, vec4(1));
        writeImage(directory / "sky.exr", sky);
        ASSERT_TRUE(succeeds(render + "sky.exr"));
        EXPECT_NEAR(readCentreRed("a.pfm"), expected, 0.015 * expected) << size.y;
    }
}

TEST_F(Defaults, AnEmptyImageHasAMessage) {
    EXPECT_TRUE(warns("render" + kWall + "--target=0,0,9 -o a.png", "the camera sees no surface"));
    writeFile(directory / "cloud.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
                                       "property float z\nend_header\n0 0 0\n1 1 1\n");
    EXPECT_TRUE(succeeds("render cloud.ply --size 32x32 -o a.png"));
    for (const std::string renderer : {"path", "voxel --resolution 8"})
        EXPECT_TRUE(warns("render cloud.ply --size 32x32 --spp 1 -o a.png --renderer " + renderer,
                          "cannot show the scene's points"));
}

TEST_F(Defaults, TheSunLightsEveryRenderer) {
    for (const std::string renderer : {"forward", "deferred", "voxel --resolution 32", "path --spp 1"}) {
        ASSERT_TRUE(succeeds(fmt::format(
            "render {} --environment none --bounces 0 --sun=0,1,1 --sun-illuminance 2 -o sun.pfm --renderer {}", kWall,
            renderer)));
        EXPECT_NEAR(image("sun.pfm").at(kSize.x / 2, kSize.y / 2).r, 2 * std::sqrt(0.5) * kAlbedo.r / kPi, 0.02)
            << renderer;
    }
}

} // namespace
} // namespace myriad::test
