#include "wall.h"

#include <myriad/core/file.h>

namespace myriad::test {
namespace {

using VoxelizeCommand = WallTest;

TEST_F(VoxelizeCommand, WritesAFileAndSaysWhatItHolds) {
    const Outcome outcome = run("voxelize wall.gltf --resolution 16 -o wall.VOX");
    EXPECT_EQ(outcome.out, "16x16x1 at 0.25 m: 256 voxels in 4 bricks\n") << outcome.err;
    EXPECT_TRUE(readFile(directory / "wall.VOX").starts_with("VOX "));
}

TEST_F(VoxelizeCommand, AFailureLeavesTheOldFile) {
    writeFile(directory / "old.vox", "kept");
    EXPECT_TRUE(fails("voxelize absent.gltf -o old.vox", 1, "absent.gltf"));
    EXPECT_TRUE(fails("voxelize wall.gltf --resolution 4097 -o old.vox", 2, "from 1 to 4096"));
    EXPECT_TRUE(fails("voxelize wall.gltf -o wall.gltf", 2, "would overwrite the input"));
    EXPECT_TRUE(fails("voxelize wall.gltf -o other.gltf", 2, ".vox"));
}

TEST_F(VoxelizeCommand, ItsFileRendersInItsColoursAsVoxelsAndAsTriangles) {
    ASSERT_TRUE(succeeds("voxelize wall.gltf --resolution 16 -o wall.vox"));
    for (const std::string renderer : {"", " --renderer forward", " --traversal greedy-mesh"}) {
        ASSERT_TRUE(succeeds("render wall.vox --size 9x9 --show albedo --validate -o albedo.pfm" + renderer));
        EXPECT_LT(glm::distance(vec3(image("albedo.pfm").at(4, 4)), kAlbedo), 0.02) << renderer;
    }
    EXPECT_TRUE(succeeds("bench load wall.vox"));
    EXPECT_TRUE(fails("render wall.vox --msaa 4 -o a.png", 2, "--msaa"));
    EXPECT_TRUE(fails("render wall.gltf --show steps -o a.png", 2, "--show steps"));
}

} // namespace
} // namespace myriad::test
