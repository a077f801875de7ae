#include "parity/voxel_inputs.h"

#include <myriad/voxel/mesher.h>

#include <gtest/gtest.h>

#include <map>

namespace myriad::test {
namespace {

TEST(GreedyQuads, CoverEachExposedFaceOnce) {
    parity::Rng rng(4);
    const VoxelGrid grid = parity::createRandomGrid({130, 66, 30}, rng);
    std::map<std::array<int, 4>, int> expected;
    grid.forEachVoxel([&](ivec3 voxel, uint8_t) {
        for (int face = 0; face < 6; ++face)
            if (grid.at(voxel + ivec3(mat3(face % 2 == 0 ? -1.0F : 1.0F)[face / 2])) == 0)
                expected[{voxel.x, voxel.y, voxel.z, face}] = 1;
    });
    for (const bool byIndex : {false, true}) {
        std::map<std::array<int, 4>, int> actual;
        const std::vector<VoxelQuad> quads = buildGreedyQuads(grid, byIndex);
        for (const VoxelQuad& quad : quads) {
            ivec3 size(1);
            size[(quad.face / 2 + 1) % 3] = quad.size.x;
            size[(quad.face / 2 + 2) % 3] = quad.size.y;
            VoxelBox{quad.first, ivec3(quad.first) + size}.forEach([&](ivec3 voxel) {
                actual[{voxel.x, voxel.y, voxel.z, quad.face}] += !byIndex || grid.at(voxel) == grid.at(quad.first);
            });
        }
        EXPECT_TRUE(actual == expected);
        EXPECT_LT(quads.size(), expected.size() / 2);
    }
}

} // namespace
} // namespace myriad::test
