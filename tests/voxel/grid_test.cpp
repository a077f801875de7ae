#include "parity/voxel_inputs.h"
#include "support/files.h"
#include "voxels.h"

#include <myriad/voxel/quantizer.h>

namespace myriad::test {
namespace {

TEST(Grid, MatchesReferenceMapAfterRandomEdits) {
    VoxelGrid grid({70, 9, 130});
    Voxels expected;
    parity::Rng rng(1);
    for (int i = 0; i < 100'000; ++i) {
        const ivec3 at = rng.within({dvec3(0), grid.size()});
        const auto index = static_cast<uint8_t>(i % 2 == 0 ? 0 : rng.word() % 255 + 1);
        grid.set(at, index);
        ASSERT_EQ(grid.at(at), index);
        expected[{at.x, at.y, at.z}] = index;
    }
    std::erase_if(expected, [](const auto& entry) { return entry.second == 0; });
    EXPECT_EQ(collectVoxels(grid), expected);
    EXPECT_EQ(grid.at({-1, 0, 0}), 0);
    EXPECT_EQ(grid.at({0, 9, 0}), 0);
}

TEST(Grid, FreesEmptyBricksAndEnforcesMaxSide) {
    VoxelGrid grid(ivec3(4096));
    grid.set(ivec3(4095), 7);
    EXPECT_EQ(collectVoxels(grid), (Voxels{{{4095, 4095, 4095}, 7}}));
    grid.set(ivec3(4095), 0);
    grid.forEachBrick([](ivec3, const VoxelGrid::Brick&) { ADD_FAILURE() << "a brick is left"; });
    EXPECT_TRUE(failsWith([] { VoxelGrid({1, 4097, 1}); }, "the limit is 4096"));
}

TEST(VoxelGrid, AddMarginPreservesWorldPositions) {
    parity::Rng rng(3);
    VoxelGrid grid = parity::createRandomGrid({4090, 5, 70}, rng);
    const Voxels before = collectVoxels(grid);
    grid.addMargin();
    EXPECT_EQ(grid.size(), ivec3(4096, 133, 198));
    EXPECT_EQ(collectVoxels(grid, grid.origin), before);
}

TEST(Quantizer, IsExactForFewColorsAndBoundsErrorForMany) {
    const std::vector<VoxelMaterial> few{{{200, 10, 10}}, {{10, 200, 10}}, {{200, 10, 10}, 4}};
    const Quantizer exact(few);
    for (const VoxelMaterial& material : few)
        EXPECT_EQ(exact.palette()[exact.nearest(material)], material);

    parity::Rng rng(2);
    std::vector<VoxelMaterial> many(20'000);
    for (VoxelMaterial& material : many)
        material.color = rng.within({dvec3(0), dvec3(256)});
    const Quantizer approximate(many);
    double squares = 0;
    for (const VoxelMaterial& material : many)
        squares += std::pow(
            glm::distance(vec3(approximate.palette()[approximate.nearest(material)].color), vec3(material.color)), 2);
    // A uniform grid of 255 cells would give an RMS error of 20.
    EXPECT_LT(std::sqrt(squares / 20'000), 24);
}

} // namespace
} // namespace myriad::test
