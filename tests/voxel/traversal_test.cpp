// Tests every traversal method, on every API, against the double-precision DDA.
#include "options.h"
#include "parity/voxel_inputs.h"
#include "support/files.h"
#include "support/gpu.h"

#include <myriad/scene/load.h>
#include <myriad/voxel/vox.h>
#include <myriad/voxel/voxelize.h>

#include <algorithm>

namespace myriad::test {
namespace {

using parity::Rng;

class Traversals : public GpuTest {
protected:
    static std::vector<VoxelHit> castReferenceRays(const VoxelGrid& grid, const std::vector<VoxelRay>& rays) {
        std::vector<VoxelHit> hits(rays.size());
        std::ranges::transform(rays, hits.begin(), [&](const VoxelRay& ray) { return pick(grid, ray); });
        EXPECT_GT(std::ranges::count_if(hits, &VoxelHit::operator bool), rays.size() / 20) << "few rays hit anything";
        return hits;
    }

    /// Returns the fraction of rays with the expected voxel and, unless they start inside it, face and distance.
    static double computeMatchFraction(const std::vector<VoxelHit>& actual, const std::vector<VoxelHit>& expected) {
        double same = 0;
        for (size_t i = 0; i < actual.size(); ++i)
            same += isSameVoxel(actual[i], expected[i]) &&
                    (expected[i].distance <= 0 || (actual[i].normal == expected[i].normal &&
                                                   std::abs(actual[i].distance - expected[i].distance) < 0.01));
        return same / static_cast<double>(actual.size());
    }

    static double getMinMatchFraction(Traversal traversal) { return traversal == Traversal::BoxGrid ? 0.9999 : 0.999; }

    void expectEveryMethodAgrees(const VoxelGrid& grid, const std::vector<VoxelRay>& rays) {
        const std::vector<VoxelHit> expected = castReferenceRays(grid, rays);
        for (const auto& [name, traversal] : app::kTraversalNames)
            EXPECT_GE(computeMatchFraction(VoxelTracer(device, grid, traversal).cast(rays), expected),
                      getMinMatchFraction(traversal))
                << name;
    }

    void expectPrimaryRaysAgree(const VoxelGrid& grid, const Camera& camera) {
        const View view(camera, {200, 150}, grid.bounds());
        std::vector<VoxelRay> rays;
        VoxelBox{.end = {view.size(), 1}}.forEach(
            [&](ivec3 pixel) { rays.push_back(rayThrough(voxelCameraOf(view, grid), dvec2(pixel) + 0.5)); });
        const std::vector<VoxelHit> expected = castReferenceRays(grid, rays);
        for (const auto& [name, traversal] : app::kTraversalNames)
            EXPECT_GE(
                computeMatchFraction(hitsIn(device.read(VoxelTracer(device, grid, traversal).cast(view))), expected),
                traversal == Traversal::GreedyMesh ? 0.99 : getMinMatchFraction(traversal))
                << name;
    }

    Rng rng{7};
};

TEST_P(Traversals, AgreeOnRandomGridsOfEveryShape) {
    for (const ivec3 size : {ivec3(1), ivec3(3, 4, 5), ivec3(64), ivec3(65, 17, 257), ivec3(1030, 40, 70)}) {
        SCOPED_TRACE(size.x);
        const VoxelGrid grid = parity::createRandomGrid(size, rng);
        expectEveryMethodAgrees(grid, parity::createRandomRays(grid, 20'000, rng));
    }
}

TEST_P(Traversals, AgreeOnNoise) {
    VoxelGrid grid({70, 60, 50});
    grid.box().forEach([&](ivec3 voxel) { grid.set(voxel, rng.word() % 40 == 0); });
    expectEveryMethodAgrees(grid, parity::createRandomRays(grid, 20'000, rng));
}

TEST_P(Traversals, AgreeOnPrimaryRaysInTheAtrium) {
    const Scene atrium = loadScene("atrium");
    const VoxelGrid grid = voxelize(atrium, 300);
    expectPrimaryRaysAgree(grid, atrium.cameras[0]);
    Camera above{.eye = {30, 40, 20}, .orthoHeight = 25};
    above.lookAt({0, 0, 0});
    expectPrimaryRaysAgree(grid, above);
}

TEST_P(Traversals, AgreeOnRealModels) {
    SKIP_WITHOUT_DATA("vox");
    for (const char* name : {"monu9.vox", "dragon.vox"}) {
        const VoxelGrid grid = readVox(getDataDirectory() / "vox" / name);
        expectEveryMethodAgrees(grid, parity::createRandomRays(grid, 20'000, rng));
    }
}

TEST_P(Traversals, AgreeAfterRandomEditsAndUndo) {
    for (const auto& [name, traversal] : app::kTraversalNames) {
        VoxelGrid grid = parity::createRandomGrid({300, 50, 100}, rng);
        VoxelEditor editor(grid);
        VoxelTracer tracer(device, grid, traversal);
        const std::vector<VoxelRay> rays = parity::createRandomRays(grid, 10'000, rng);
        for (int round = 0; round < 3; ++round) {
            tracer.flush();
            for (int i = 0; i < 8; ++i)
                tracer.update(round == 1 && i > 2 ? editor.undo() : editor.apply(parity::createRandomBrush(grid, rng)));
            EXPECT_GE(computeMatchFraction(tracer.cast(rays), castReferenceRays(grid, rays)),
                      getMinMatchFraction(traversal))
                << name;
        }
    }
}

TEST_P(Traversals, AnyHitAgreesWithClosestHit) {
    const VoxelGrid grid = parity::createRandomGrid({90, 80, 70}, rng);
    const std::vector<VoxelRay> rays = parity::createRandomRays(grid, 4000, rng);
    const std::vector<VoxelHit> expected = castReferenceRays(grid, rays);
    for (const auto& [name, traversal] : app::kTraversalNames)
        EXPECT_TRUE(std::ranges::equal(VoxelTracer(device, grid, traversal).cast(rays, Query::Any), expected, {},
                                       &VoxelHit::operator bool, &VoxelHit::operator bool))
            << name;
}

TEST_P(Traversals, BoxGridRestoresEmptyBoxesAfterUndo) {
    VoxelGrid grid = parity::createRandomGrid({400, 200, 300}, rng);
    const std::vector<VoxelRay> rays = parity::createRandomRays(grid, 5000, rng);
    VoxelTracer tracer(device, grid);
    const auto steps = [&] {
        double sum = 0;
        for (const VoxelHit& hit : tracer.cast(rays))
            sum += hit.steps;
        return sum;
    };
    const double before = steps();
    VoxelEditor editor(grid);
    for (int i = 0; i < 60; ++i)
        tracer.update(editor.apply(parity::createRandomBrush(grid, rng)));
    while (editor.canUndo())
        tracer.update(editor.undo());
    EXPECT_LT(steps(), 1.1 * before);
}

TEST_P(Traversals, BoxGridSkipsRunsForGrazingRays) {
    VoxelGrid grid({512, 8, 8});
    VoxelBox{.end = {512, 1, 8}}.forEach([&](ivec3 voxel) { grid.set(voxel, 1); });
    VoxelTracer tracer(device, grid);
    const std::array rays{VoxelRay{{0.5, 1.5, 4.5}, {1, 0, 0}}, VoxelRay{{511.5, 1.5, 4.5}, {-1, 0, 0}}};
    for (const VoxelHit& hit : tracer.cast(rays))
        EXPECT_EQ(hit.steps, 512 / 16);

    const ivec3 obstacle(301, 1, 4);
    grid.set(obstacle, 1);
    tracer.update({obstacle, obstacle + 1});
    for (const VoxelHit& hit : tracer.cast(rays))
        EXPECT_EQ(hit.voxel, obstacle);
}

// The pattern indices overflow the bits above the run bits.
TEST_P(Traversals, BoxGridSupportsOverHalfAMillionMasks) {
    VoxelGrid grid({336, 320, 320});
    uint32_t blocks = 0;
    grid.box().coarsened(2).forEach([&](ivec3 block) {
        forEachBit(++blocks, [&](uint32_t bit) { grid.set(4 * block + getCellFromBit(bit), 1); });
    });
    ASSERT_GT(blocks, gpu::kBoxFlag >> gpu::kRunBits);
    const std::vector<VoxelRay> rays = parity::createRandomRays(grid, 20'000, rng);
    EXPECT_GE(computeMatchFraction(VoxelTracer(device, grid).cast(rays), castReferenceRays(grid, rays)),
              getMinMatchFraction(Traversal::BoxGrid));
}

// The chunk array exceeds the size limit of a storage buffer.
TEST_P(Traversals, BoxGridSupportsMaxSide) {
    VoxelGrid grid({4096, 2080, 4096});
    VoxelEditor editor(grid);
    std::vector<VoxelRay> rays;
    for (const ivec3 centre : {ivec3(5), grid.size() - 5, ivec3(4090, 1000, 3)}) {
        editor.apply({.centre = centre, .radius = 30});
        for (VoxelRay ray : parity::createRandomRays(grid, 500, rng))
            rays.push_back({ray.origin, vec3(glm::normalize(dvec3(centre) + 20.0 * rng.direction() - ray.origin))});
    }
    VoxelTracer tracer(device, grid);
    EXPECT_GE(computeMatchFraction(tracer.cast(rays), castReferenceRays(grid, rays)), 0.999);
    EXPECT_GT(tracer.memoryBytes(), rhi::profile::kStorageBufferBytes);
    EXPECT_TRUE(failsWith([&] { VoxelTracer(device, grid, Traversal::PlainDda); }, "too large for this method"));
}

ON_EVERY_API(Traversals);

} // namespace
} // namespace myriad::test
