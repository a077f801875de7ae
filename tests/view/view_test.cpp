// Drives the real window, and checks it against `myriad render` of the command line that it copies.
#include "cli/wall.h"
#include "desktop.h"

#include <myriad/core/file.h>
#include <myriad/core/image_compare.h>
#include <myriad/core/image_file.h>

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

namespace myriad::test {
namespace {

bool waitUntil(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 2400; ++tries, std::this_thread::sleep_for(std::chrono::milliseconds(50)))
        if (holds())
            return true;
    return false;
}

class Viewer : public WallTest, public testing::WithParamInterface<std::string> {
protected:
    /// The log has standard output, and with `logsErrors` standard error too.
    void start(const std::string& arguments, bool logsErrors = false) {
        writeFile(directory / "log", "");
        viewer_ = std::async(std::launch::async, [this, arguments, logsErrors] {
            return runProgram("sh",
                              fmt::format(R"(-c 'exec timeout 300 "$0" "$@" >log {}' "{}" view --validate --api {} {})",
                                          logsErrors ? "2>&1" : "", kProgram, GetParam(), arguments),
                              desktop.environment());
        });
        await(GetParam() + " on ");
    }

    void xdotool(const std::string& actions) {
        const Outcome outcome =
            runProgram("xdotool", fmt::format("windowfocus {} {}", desktop.window(), actions), desktop.environment());
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    /// Waits for a new line that starts with `start`, and returns it. `retryAction` is repeated meanwhile.
    std::string await(const std::string& start, const std::string& retryAction = "") {
        std::string log;
        size_t at = 0;
        int tries = 0;
        if (!waitUntil([&] {
                log = readFile(directory / "log");
                at = log.find(start, read_);
                if (at == std::string::npos && !retryAction.empty() && tries++ % 20 == 0)
                    xdotool(retryAction);
                return at != std::string::npos ||
                       viewer_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
            }) ||
            at == std::string::npos)
            throw std::runtime_error("the viewer never said '" + start + "':\n" + log);
        read_ = log.size();
        return log.substr(at, log.find('\n', at) - at);
    }

    /// The command line, once it holds `text`. Keys are ignored while a scene uploads, so it is asked for again.
    std::string waitForCommandLine(const std::string& text) {
        std::string command;
        for (int tries = 0; tries < 30 && command.find(text) == std::string::npos; ++tries)
            command = await("myriad render", "sleep 0.1 key ctrl+c");
        EXPECT_NE(command.find(text), std::string::npos) << command;
        return command;
    }

    Image screenshot() {
        xdotool("key p");
        return image(await("saved ").substr(6));
    }

    /// Waits until the input so far has taken effect, and the panel has reacted to it. A slow frame would otherwise
    /// receive it together with the next input.
    void waitForFrames() {
        screenshot();
        screenshot();
    }

    Outcome quit() {
        xdotool("key ctrl+q");
        return viewer_.get();
    }

    // The display goes first, which ends a viewer that a failed test leaves behind.
    std::future<Outcome> viewer_;
    size_t read_ = 0;
    Desktop desktop;
};

TEST_P(Viewer, MovesChangesLightsResizesSwitchesApiAndTakesAScreenshot) {
    const std::string next = GetParam() == "vulkan" ? "gl" : (GetParam() == "gl" ? "gles" : "vulkan");
    start("atrium --lights 100 --size 320x180");
    waitForCommandLine("--camera=0");
    xdotool("key space key h");
    EXPECT_TRUE(waitUntil([&] {
        xdotool("keydown w sleep 0.3 keyup w");
        return waitForCommandLine("atrium").find("--eye=") != std::string::npos;
    })) << "W did not move the camera";
    waitForCommandLine(",0 --fov"); // Its target still has a z of 0.
    xdotool("mousemove 160 90 click 1");
    EXPECT_TRUE(waitUntil([&] {
        xdotool("mousemove_relative 10 3");
        return waitForCommandLine("--eye=").find(",0 --fov") == std::string::npos;
    })) << "the mouse did not rotate the camera";
    xdotool("key Escape");
    xdotool(fmt::format("key equal key equal key minus windowsize {} 256 200", desktop.window()));
    waitForCommandLine("--size=256x200");
    waitForCommandLine("--lights=200");
    const Image before = screenshot();

    desktop.setMinimized(true);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    desktop.setMinimized(false);
    waitForCommandLine("--size=256x200");
    xdotool("key x");
    await(next + " on ");
    const std::string command = waitForCommandLine("--api=" + next);
    const Image after = screenshot();
    EXPECT_TRUE(waitUntil([&] { return compareImages(desktop.capture(), after).meanError < 0.002; }))
        << "the window does not show what the screenshot does";
    const Outcome outcome = quit();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");

    ASSERT_TRUE(succeeds(command.substr(7)));
    ASSERT_EQ(after.size, uvec2(256, 200));
    EXPECT_LT(compareImages(after, before).meanError, 0.005);
    EXPECT_LT(compareImages(after, image("view.png")).meanError, 0.005);
}

TEST_P(Viewer, OrbitsADroppedSceneAndSurvivesABrokenOne) {
    nlohmann::json gltf = json("wall.gltf");
    gltf["buffers"][0]["uri"] = "../wall.bin"; // So it needs --allow-folder.
    std::filesystem::create_directory(directory / "inner");
    writeFile(directory / "inner/it's a wall.gltf", gltf.dump());
    writeFile(directory / "broken.glb", "glTF");
    writeImage(directory / "red.pfm", Image({8, 4}, vec4(0.5, 0, 0, 1)));
    start("wall.gltf --size 200x150 --allow-folder .");
    waitForCommandLine("render wall.gltf");
    xdotool("key h");
    desktop.drop(directory / "inner/it's a wall.gltf");
    const std::string dropped = waitForCommandLine("s a wall.gltf");
    desktop.drop(directory / "broken.glb");
    xdotool("mousemove 100 70 mousedown 1 sleep 0.2 mousemove 120 75 sleep 0.2 mouseup 1 click 4");
    EXPECT_TRUE(waitUntil([&] { return waitForCommandLine("s a wall.gltf") != dropped; }));
    desktop.drop(directory / "red.pfm");
    const std::string command = waitForCommandLine("red.pfm");
    const Image shown = screenshot();
    const Outcome outcome = quit();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
    EXPECT_NE(outcome.err.find("broken.glb"), std::string::npos) << outcome.err;

    ASSERT_TRUE(succeeds(command.substr(7)));
    EXPECT_GT(shown.at(0, 0).r, shown.at(0, 0).g + 0.5);
    EXPECT_LT(compareImages(shown, image("view.png")).meanError, 0.005);
}

TEST_P(Viewer, ThePanelTakesClicksOnADenseDisplayAndAFrozenClipmapStays) {
    desktop.setDotsPerInch(192);
    start("wall.gltf --size 700x500 --lights 500 --eye=0,0,1 --target=0,0,0 --show light-count");
    waitForCommandLine("--lights=500");
    // The left end of the first slider, which lies this far down only where the panel is twice its usual size.
    xdotool("mousemove 46 205 sleep 0.3 click 1");
    waitForCommandLine("--lights=0");
    xdotool("key equal key equal key equal key equal key equal key equal key h key z");
    waitForCommandLine("--lights=32");
    xdotool("keydown s");
    EXPECT_TRUE(waitUntil([&] {
        return std::ranges::count(screenshot().pixels, vec4(0, 0, 0, 1)) > 700 * 500 * 3 / 4;
    })) << "backing away shows no surface without a list";
    xdotool("keyup s");
    const auto listedPixels = [&] {
        return std::ranges::count_if(screenshot().pixels, [](const vec4& pixel) { return pixel.b > 0; });
    };
    const auto frozen = listedPixels();
    xdotool("key z");
    EXPECT_GT(listedPixels(), 2 * frozen);
    EXPECT_GT(frozen, 0);
    EXPECT_EQ(quit().err, "");
}

TEST_P(Viewer, EditsVoxelsUndoesAndSavesBesideTheScene) {
    ASSERT_TRUE(succeeds("voxelize wall.gltf --resolution 32 -o wall.vox"));
    const std::string original = readFile(directory / "wall.vox");
    const std::string view = " --size 160x120 --eye=8,8,20 --target=8,8,0 --show albedo";
    const auto holeIn = [](const Image& frame, uint32_t x) { return frame.at(x, 60).r == 0; };
    start("wall.vox" + view);
    waitForCommandLine("render wall.vox");
    xdotool("key h key 4");
    waitForFrames();
    for (const int x : {50, 110}) {
        xdotool(fmt::format("mousemove {} 60 sleep 0.2 click 1", x));
        EXPECT_TRUE(waitUntil([&] { return holeIn(screenshot(), x); }));
    }
    xdotool("key ctrl+z");
    EXPECT_TRUE(waitUntil([&] { return !holeIn(screenshot(), 110); }));
    xdotool("key r");
    waitForCommandLine("--renderer=");
    const Outcome outcome = quit(); // Which saves.
    EXPECT_EQ(outcome.err, "");

    EXPECT_EQ(readFile(directory / "wall.vox"), original);
    ASSERT_TRUE(succeeds("render wall-001.vox -o saved.pfm" + view));
    EXPECT_TRUE(holeIn(image("saved.pfm"), 50));
    EXPECT_FALSE(holeIn(image("saved.pfm"), 110));
}

TEST_P(Viewer, SwitchesShadowsAndThePathTracerOnAndOff) {
    // The lamp is to the right of a small square, whose shadow covers the wall at the centre of the image.
    writeFile(directory / "a.obj", "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nf 1 2 3 4\n"
                                   "v .3 -.2 .5\nv .7 -.2 .5\nv .7 .2 .5\nv .3 .2 .5\nf 5 6 7 8\n");
    writeFile(directory / "lamp.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                                      "property float z\nproperty float intensity\nend_header\n1 0 1 3\n");
    start("a.obj --size 96x64 --lights lamp.ply --bounces 0 --eye=0,0,2 --target=0,0,0");
    waitForCommandLine("--lights=lamp.ply");
    xdotool("key space key h");
    EXPECT_GT(screenshot().at(48, 32).r, 0.3);
    xdotool("key t");
    waitForCommandLine("--shadows=on");
    const Image shadowed = screenshot();
    EXPECT_EQ(shadowed.at(48, 32).r, 0);
    EXPECT_GT(shadowed.at(48, 8).r, 0.3);
    xdotool("key g");
    waitForCommandLine("--renderer=path");
    EXPECT_TRUE(waitUntil([&] { return compareImages(screenshot(), shadowed).meanError < 0.03; }));
    xdotool("key g");
    waitForCommandLine("--renderer=forward");
    xdotool("key t");
    waitForCommandLine("--shadows=off");
    EXPECT_GT(screenshot().at(48, 32).r, 0.3);
    EXPECT_EQ(quit().err, "");
}

INSTANTIATE_TEST_SUITE_P(, Viewer, testing::Values("vulkan", "gl", "gles"),
                         [](const auto& test) { return test.param; });

/// For what does not depend on the API.
class ViewerOnOneApi : public Viewer {};

TEST_P(ViewerOnOneApi, WarnsWhenAMoveOverflowsTheBaseline) {
    start("wall.gltf --size 16x16 --eye=0,0,2 --target=0,0,4 --assign frustum-bvh --lights 30k --workload flood", true);
    waitForCommandLine("--assign=frustum-bvh");
    EXPECT_EQ(readFile(directory / "log").find("overflow"), std::string::npos) << "it faces away from the wall";
    xdotool("key Home");
    await("myriad: warning: --assign frustum-bvh: its lists overflow");
    xdotool(fmt::format("windowsize {} 24 16", desktop.window()));
    waitForCommandLine("--size=24x16");
    EXPECT_EQ(quit().status, 0);
}

TEST_P(ViewerOnOneApi, MetersABrightSceneAndLightsADarkOne) {
    nlohmann::json gltf = json("wall.gltf");
    gltf["nodes"][1] = R"({"translation": [0, 0, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}})"_json;
    gltf["scenes"][0]["nodes"] = {0, 1};
    nlohmann::json& light = gltf["extensions"]["KHR_lights_punctual"]["lights"][0];
    light = {{"type", "point"}, {"intensity", 54351}};
    writeFile(directory / "bright.gltf", gltf.dump());
    light["range"] = 1;
    writeFile(directory / "dark.gltf", gltf.dump());

    start("bright.gltf --size 64x48", true);
    for (const std::string scene : {"bright.gltf", "dark.gltf"}) {
        if (scene == "dark.gltf")
            desktop.drop(directory / scene);
        const std::string command = waitForCommandLine(scene);
        ASSERT_EQ(run(command.substr(7)).status, 0);
        const Image expected = image("view.png");
        EXPECT_NEAR(expected.at(32, 24).r, 0.6, 0.25);
        EXPECT_TRUE(waitUntil([&] { return compareImages(screenshot(), expected).meanError < 0.005; })) << scene;
    }
    EXPECT_EQ(quit().status, 0);
    for (const char* message : {"metered exposure: -1", "default environment"})
        EXPECT_NE(readFile(directory / "log").find(message), std::string::npos) << message;
}

TEST_P(ViewerOnOneApi, SwitchingTheRendererKeepsTheSunAndTheEnvironment) {
    start("wall.gltf --size 64x48 --renderer deferred --resolution 32 --sun=0,1,1");
    waitForCommandLine("--renderer=deferred");
    xdotool("key h");
    const Image before = screenshot();
    xdotool("key r");
    const std::string command = waitForCommandLine("--renderer=voxel");
    EXPECT_NE(command.find("--environment=studio"), std::string::npos) << command;
    EXPECT_NE(command.find("--sun=0,1,1"), std::string::npos) << command;
    EXPECT_LT(compareImages(screenshot(), before).blockError, 0.15);
    EXPECT_EQ(quit().status, 0);
}

INSTANTIATE_TEST_SUITE_P(, ViewerOnOneApi, testing::Values("gl"), [](const auto& test) { return test.param; });

using WithADisplay = WallTest;

TEST_F(WithADisplay, GlComesFromAHiddenWindowWhereThereIsNoEgl) {
    const Desktop desktop;
    ASSERT_TRUE(succeeds("render" + kWall + "--lights 100 --api gl -o egl.pfm"));
    for (const std::string api : {"gl", "gles"}) {
        ASSERT_TRUE(succeeds(fmt::format("render {} --lights 100 --validate -o glfw.pfm --api {}", kWall, api),
                             kWithoutEgl + desktop.environment()));
        EXPECT_LT(compareImages(image("glfw.pfm"), image("egl.pfm")).meanError, 1e-3);
    }
}

TEST_F(WithADisplay, TheViewerFailsInOneLine) {
    const Desktop desktop;
    EXPECT_TRUE(fails("view absent.gltf", 1, "absent.gltf", desktop.environment()));
    EXPECT_TRUE(fails("view wall.gltf", 1, "display", "DISPLAY=:4000"));
}

} // namespace
} // namespace myriad::test
