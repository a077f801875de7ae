#include "wall.h"

#include <myriad/core/file.h>

namespace myriad::test {
namespace {

using LightsFile = WallTest;

TEST_F(LightsFile, LightsTheSceneOrIsRefusedByName) {
    const std::string header = "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty "
                               "float z\nproperty float intensity\nend_header\n";
    writeFile(directory / "My Lights.PLY", header + "0 0 2 8\n");
    writeFile(directory / "short.ply", header + "0 0\n");
    ASSERT_TRUE(succeeds("render" + kWall + "--lights 'My Lights.PLY' -o lit.pfm"));
    // 2 lux on a rough dielectric, seen head-on.
    EXPECT_NEAR(image("lit.pfm").at(kSize.x / 2, kSize.y / 2).r, 2 * (0.96 * kAlbedo.r + 0.01) / kPi, 0.002);
    EXPECT_TRUE(fails("render" + kWall + "--lights short.ply -o short.pfm", 1, "short.ply"));
}

TEST_F(LightsFile, RepeatedOptionsAddUp) {
    const std::string header = "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty "
                               "float z\nend_header\n";
    writeFile(directory / "a.ply", header + "0 0 2\n");
    writeFile(directory / "b.ply", header + "0 0 1\n");
    const std::string render = "render" + kWall + "-o a.pfm --stats a.json ";
    ASSERT_TRUE(succeeds(render + "--lights a.ply --lights b.ply"));
    EXPECT_NEAR(image("a.pfm").at(kSize.x / 2, kSize.y / 2).r, 1.25 * (0.96 * kAlbedo.r + 0.01) / kPi, 0.002);
    ASSERT_TRUE(succeeds(render + "--lights 10 --lights a.ply --lights=200"));
    EXPECT_EQ(json("a.json")["lights"], 211);
    EXPECT_TRUE(fails(render + "--lights 3M --lights 3M", 2, "--lights 3M"));
    EXPECT_TRUE(fails(render + "--lights 4194304 --lights a.ply", 1, "the limit is 4194304"));
}

} // namespace
} // namespace myriad::test
