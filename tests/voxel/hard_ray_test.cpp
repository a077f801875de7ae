// Rays on voxel boundaries, where more than one hit is valid, and degenerate rays.
#include "options.h"
#include "parity/voxel_inputs.h"
#include "support/gpu.h"

namespace myriad::test {
namespace {

/// Returns the entry and exit parameters of `ray` in `voxel` expanded by `margin`. On a miss, entry exceeds exit.
dvec2 intersectVoxel(const VoxelRay& ray, ivec3 voxel, double margin) {
    dvec2 times(0, 1e30);
    for (int axis = 0; axis < 3; ++axis) {
        const dvec2 planes = dvec2(voxel[axis]) + dvec2(-margin, 1 + margin) - ray.origin[axis];
        if (ray.direction[axis] == 0 && (planes.x > 0 || planes.y < 0))
            return {1, 0};
        if (const dvec2 crossings = planes / ray.direction[axis]; ray.direction[axis] != 0)
            times = {std::max(times.x, std::min(crossings.x, crossings.y)),
                     std::min(times.y, std::max(crossings.x, crossings.y))};
    }
    return times;
}

class HardRays : public GpuTest {
protected:
    /// Checks by brute force that each hit is a solid voxel on the ray at that distance, and that none is nearer.
    void expectValidHits(const VoxelGrid& grid, const std::vector<VoxelRay>& rays) {
        constexpr double kTolerance = 1e-4;
        std::vector<double> maxDistances(rays.size(), 1e30);
        grid.forEachVoxel([&](ivec3 voxel, uint8_t) {
            for (size_t i = 0; i < rays.size(); ++i)
                if (const dvec2 times = intersectVoxel(rays[i], voxel, -kTolerance); times.x <= times.y)
                    maxDistances[i] = std::min(maxDistances[i], times.x + kTolerance);
        });
        forEachMethod(grid, rays, [&](size_t i, const VoxelHit& hit) {
            if (!hit)
                return maxDistances[i] == 1e30;
            const dvec2 times = intersectVoxel(rays[i], hit.voxel, kTolerance);
            return grid.at(hit.voxel) != 0 && hit.distance >= times.x - kTolerance &&
                   hit.distance <= std::min(times.y, maxDistances[i]);
        });
    }

    void forEachMethod(const VoxelGrid& grid, const std::vector<VoxelRay>& rays,
                       const std::function<bool(size_t, const VoxelHit&)>& isValid) {
        for (const auto& [name, traversal] : app::kTraversalNames) {
            const std::vector<VoxelHit> hits = VoxelTracer(device, grid, traversal).cast(rays);
            size_t i = 0;
            while (i < rays.size() && isValid(i, hits[i]))
                ++i;
            EXPECT_EQ(i, rays.size()) << name << " returns an invalid hit for this ray";
        }
    }

    static void addEveryDirection(std::vector<VoxelRay>& rays, const dvec3& origin) {
        VoxelBox{ivec3(-1), ivec3(2)}.forEach([&](ivec3 direction) {
            if (direction != ivec3(0))
                for (const double sign : {1.0, -1.0}) // The second sign turns each 0 into -0.
                    rays.push_back({origin, sign * dvec3(direction)});
        });
    }

    VoxelGrid createSparseGrid() {
        VoxelGrid grid({37, 33, 70});
        grid.box().forEach([&](ivec3 voxel) { grid.set(voxel, voxel.z % 32 < 6 && rng.word() % 8 == 0); });
        return grid;
    }

    parity::Rng rng{3};
};

TEST_P(HardRays, StartOnCornersAndRunAlongEdges) {
    const VoxelGrid grid = createSparseGrid();
    std::vector<VoxelRay> rays;
    for (const ivec3 corner : {ivec3(0), ivec3(16), ivec3(32), ivec3(4, 8, 64), ivec3(37, 33, 70), ivec3(7, 5, 3)})
        addEveryDirection(rays, corner);
    for (int i = 0; i < 30; ++i)
        addEveryDirection(rays, glm::round(rng.within({dvec3(-8), dvec3(grid.size())}) * 2.0) / 2.0);
    expectValidHits(grid, rays);
}

TEST_P(HardRays, AlongAnEdgeSignedZeroSelectsTheUpperVoxel) {
    VoxelGrid grid({40, 20, 20});
    grid.set({30, 16, 4}, 1);
    grid.set({20, 15, 3}, 1);
    forEachMethod(grid, {{{-5, 16, 4}, {1, 0.0, 0.0}}, {{-5, 16, 4}, {1, -0.0, -0.0}}},
                  [](size_t, const VoxelHit& hit) {
                      return hit.voxel == ivec3(30, 16, 4) && hit.distance == 35 && hit.normal == ivec3(-1, 0, 0);
                  });
}

TEST_P(HardRays, ComeFromNegativeCoordinatesAndAlmostAlongAnAxis) {
    const VoxelGrid grid = createSparseGrid();
    std::vector<VoxelRay> rays;
    for (int i = 0; i < 1000; ++i) {
        const dvec3 target = rng.within({dvec3(0), dvec3(grid.size())});
        const dvec3 direction =
            glm::abs(rng.direction()) * glm::exp2(-glm::floor(rng.within({dvec3(0), dvec3(0, 40, 3)})));
        rays.push_back({vec3(target - 80.0 * glm::normalize(direction)), vec3(glm::normalize(direction))});
    }
    expectValidHits(grid, rays);
}

TEST_P(HardRays, StartingInsideASolidHitAtDistanceZero) {
    VoxelGrid grid(ivec3(20));
    grid.set({9, 16, 3}, 1);
    std::vector<VoxelRay> rays;
    addEveryDirection(rays, {9.25, 16.5, 3.75});
    forEachMethod(grid, rays,
                  [](size_t, const VoxelHit& hit) { return hit.voxel == ivec3(9, 16, 3) && hit.distance == 0; });
}

TEST_P(HardRays, DegenerateRaysMiss) {
    constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    const std::vector<VoxelRay> rays{{dvec3(2.5), dvec3(0)},          {dvec3(2.5), dvec3(-0.0)},
                                     {dvec3(2.5), {1, kNan, 0}},      {dvec3(2.5), dvec3(kNan)},
                                     {dvec3(2.5), {kInfinity, 1, 0}}, {{2, kNan, 2}, {0, 0, 1}},
                                     {{-kInfinity, 2, 2}, {1, 0, 0}}, {dvec3(3e38), dvec3(-1)}};
    const VoxelGrid grid = createSparseGrid();
    forEachMethod(grid, rays, [](size_t, const VoxelHit& hit) { return !hit; });
    for (const VoxelRay& ray : std::span(rays).first(7))
        EXPECT_FALSE(pick(grid, ray));
}

TEST_P(HardRays, MissAnEmptyGrid) {
    const VoxelGrid grid({100, 9, 33});
    std::vector<VoxelRay> rays = parity::createRandomRays(grid, 500, rng);
    addEveryDirection(rays, dvec3(0.5));
    forEachMethod(grid, rays, [](size_t, const VoxelHit& hit) { return !hit; });
    const View view(Camera{.eye = {50, 4, 80}}, {16, 16}, grid.bounds());
    EXPECT_FALSE(hitsIn(device.read(VoxelTracer(device, grid, Traversal::GreedyMesh).cast(view)))[136]);
}

TEST_P(HardRays, ResolveCornersToAHundredthOfAVoxel) {
    VoxelGrid grid({1000, 1000, 40});
    const ivec3 isolatedVoxel(976, 831, 16);
    grid.set(isolatedVoxel, 1);
    std::vector<VoxelRay> rays;
    for (int corner = 0; corner < 8; ++corner) {
        const dvec3 outward = Bounds{dvec3(-1), dvec3(1)}.corner(corner);
        const dvec3 across = glm::normalize(outward * dvec3(1, -1.05, 0.05));
        for (const double side : {-1.0, 1.0})
            for (const double gap : {-0.01, 0.01})
                rays.push_back({vec3(dvec3(isolatedVoxel) + 0.5 + outward * (0.5 + gap) - 300 * side * across),
                                vec3(side * across)});
    }
    forEachMethod(grid, rays,
                  [&](size_t i, const VoxelHit& hit) { return i % 2 == 0 ? hit && hit.voxel == isolatedVoxel : !hit; });
}

ON_EVERY_API(HardRays);

} // namespace
} // namespace myriad::test
