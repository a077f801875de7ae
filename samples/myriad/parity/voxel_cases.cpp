#include "options.h"
#include "parity/cases.h"
#include "parity/voxel_inputs.h"

namespace myriad::parity {
namespace {

uint32_t encodeHit(const VoxelHit& hit) {
    return hit ? 1 + hit.voxel.x + (hit.voxel.y << 10) + (hit.voxel.z << 20) : 0;
}

/// Whether rounding cannot change what a ray hits.
bool isHitUnambiguous(const VoxelGrid& grid, const VoxelRay& ray) {
    const VoxelHit hit = pick(grid, ray);
    for (int corner = 0; corner < 8; ++corner)
        if (!isSameVoxel(hit, pick(grid, {ray.origin + Bounds{dvec3(-1e-3), dvec3(1e-3)}.corner(corner), ray.direction,
                                          ray.reach})))
            return false;
    return true;
}

} // namespace

Outcome runVoxelRaysCase(rhi::Device& device) {
    Rng rng(1);
    const VoxelGrid grid = createRandomGrid({150, 70, 90}, rng);
    std::vector<VoxelRay> rays = createRandomRays(grid, 2000, rng);
    std::erase_if(rays, [&](const VoxelRay& ray) { return !isHitUnambiguous(grid, ray); });

    Outcome outcome;
    for (const auto& [name, traversal] : app::kTraversalNames) {
        for (const VoxelHit& hit : VoxelTracer(device, grid, traversal).cast(rays))
            outcome.actual.words.push_back(encodeHit(hit));
        for (const VoxelRay& ray : rays)
            outcome.expected.words.push_back(encodeHit(pick(grid, ray)));
    }
    return outcome;
}

} // namespace myriad::parity
