#include "parity/inputs.h"
#include "support/files.h"
#include "voxels.h"

#include <myriad/scene/load.h>
#include <myriad/voxel/voxelize.h>

namespace myriad::test {
namespace {

/// Returns whether `polygon` is non-empty after clipping to the unit cube at `low`, expanded by `margin`.
bool survivesClipping(std::vector<dvec3> polygon, const dvec3& low, double margin) {
    for (int side = 0; side < 6; ++side) {
        const auto depth = [&](const dvec3& p) {
            return margin + 0.5 + (p - low - 0.5)[side / 2] * (side % 2 == 0 ? 1 : -1);
        };
        std::vector<dvec3> kept;
        for (size_t i = 0; i < polygon.size(); ++i) {
            const dvec3& a = polygon[i];
            const dvec3& b = polygon[(i + 1) % polygon.size()];
            if (depth(a) >= 0)
                kept.push_back(a);
            if ((depth(a) < 0) != (depth(b) < 0))
                kept.push_back(glm::mix(a, b, depth(a) / (depth(a) - depth(b))));
        }
        polygon = kept;
    }
    return !polygon.empty();
}

TEST(Voxelize, MatchesPolygonClippingReference) {
    parity::Rng rng(1);
    for (int round = 0; round < 24; ++round) {
        std::vector<dvec3> corners(3);
        Scene scene{.meshes = {{.indices = {0, 1, 2}}}, .instances = {{}}, .materials = {{}}};
        for (dvec3& corner : corners) {
            // Integer coordinates put edges on voxel boundaries.
            corner = vec3(rng.within({dvec3(-4), dvec3(4)}));
            corner = round % 3 == 0 ? glm::round(corner) : corner;
            scene.meshes[0].vertices.push_back({.position = corner});
        }
        const VoxelGrid grid = voxelize(scene, round < 4 ? 70 : 24);
        for (dvec3& corner : corners)
            corner = (corner - grid.origin) / grid.voxelSize;
        const ivec3 size = grid.size();
        for (int i = 0; i < size.x * size.y * size.z; ++i) {
            const ivec3 voxel = ivec3(i, i / size.x, i / size.x / size.y) % size;
            const bool filled = grid.at(voxel) != 0;
            ASSERT_EQ(survivesClipping(corners, voxel, filled ? 1e-5 : 1e-9), filled) << round << ", " << i;
        }
    }
}

TEST(Voxelize, ACubeThatFillsTheGridIsAClosedShell) {
    for (const double shift : {0.0, 1e5}) {
        Scene scene;
        for (int side = 0; side < 6; ++side) {
            const mat3 edges(0.3F);
            parity::addQuad(scene, shift + dvec3(edges[side / 2] * static_cast<float>(side % 2)),
                            edges[(side / 2 + 1) % 3], edges[(side / 2 + 2) % 3]);
        }
        const VoxelGrid grid = voxelize(scene, 128);
        ASSERT_EQ(grid.size(), ivec3(128));
        EXPECT_EQ(collectVoxels(grid).size(), 128 * 128 * 128 - 126 * 126 * 126);
        EXPECT_EQ(grid.at(ivec3(1)), 0);
        EXPECT_EQ(grid.at(ivec3(126)), 0);
    }
}

TEST(Voxelize, SamplesColorAlphaAndEmission) {
    Scene scene{.images = {ByteImage({4, 1})}};
    scene.images[0].pixels = {{255, 0, 0, 255}, {0, 0, 0, 0}, {30, 60, 200, 255}, {255, 255, 255, 255}};
    parity::addQuad(scene, {0, 0, 0}, {4, 0, 0}, {0, 1, 0}, {.alphaCutoff = 0.5, .baseColorMap = Map()});
    parity::addQuad(scene, {0, 2, 0}, {0.1, 0, 0}, {0, 0.1, 0}, {.emissive = {8, 8, 0}});
    const VoxelGrid grid = voxelize(scene, 40);
    EXPECT_EQ(grid.palette[grid.at({5, 5, 0})], (VoxelMaterial{{255, 0, 0}}));
    EXPECT_EQ(grid.at({15, 5, 0}), 0);
    EXPECT_EQ(grid.palette[grid.at({25, 5, 0})], (VoxelMaterial{{30, 60, 200}}));
    EXPECT_EQ(grid.palette[grid.at({0, 20, 0})], (VoxelMaterial{{255, 255, 0}, 8}));
}

TEST(Voxelize, EmissiveTrianglesTakePriority) {
    Scene scene;
    parity::addQuad(scene, {0, 1, 0}, {8, 0, 0}, {0, 0, 8});
    parity::addQuad(scene, {3, 0.99, 3}, {2, 0, 0}, {0, 0, 2}, {.emissive = vec3(5)});
    const VoxelGrid grid = voxelize(scene, 16);
    EXPECT_GT(grid.palette[grid.at({8, 0, 8})].emission, 4);
    EXPECT_EQ(grid.palette[grid.at({1, 0, 1})].emission, 0);
}

TEST(Voxelize, RejectsTooManyInstancedTrianglesEarly) {
    Scene scene;
    parity::addQuad(scene, dvec3(0), {1, 0, 0}, {0, 1, 0});
    scene.meshes[0].indices.resize(size_t{3} << 16U);
    scene.instances.resize((kMaxVoxelizedTriangles >> 16U) + 1, scene.instances[0]);
    EXPECT_TRUE(failsWith([&] { voxelize(scene, 16); }, "too many to voxelize"));
}

TEST(Voxelize, SponzaAt2048HasAboutHalfAMillionBricks) {
    SKIP_WITHOUT_DATA("sponza");
    size_t bricks = 0;
    size_t voxels = 0;
    voxelize(loadScene(getDataDirectory() / "sponza/Sponza.gltf"), 2048).forEachBrick([&](ivec3, const auto& brick) {
        ++bricks;
        voxels += brick.filled;
    });
    // The counts of another voxelizer. The brick count depends on the grid alignment, because walls fall on or next to
    // brick boundaries.
    EXPECT_NEAR(voxels, 39.6e6, 0.4e6);
    EXPECT_NEAR(bricks, 506e3, 50e3);
}

} // namespace
} // namespace myriad::test
