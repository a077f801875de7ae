#include "parity/voxel_inputs.h"

namespace myriad::parity {

Brush createRandomBrush(const VoxelGrid& grid, Rng& rng) {
    constexpr std::array kModes{Brush::Mode::Fill, Brush::Mode::Fill, Brush::Mode::Erase, Brush::Mode::Paint};
    const dvec3 size = grid.size();
    return {kModes[rng.word() % kModes.size()], rng.within({-size / 20.0, size * 1.05}),
            std::exp2(rng.between(-1, std::log2(std::min(getMaxComponent(size) / 5 + 1, 32.0)))),
            static_cast<uint8_t>(1 + rng.word() % 255)};
}

VoxelGrid createRandomGrid(ivec3 size, Rng& rng) {
    VoxelGrid grid(size);
    VoxelBox{.end = {size.x * 2 / 3, 1, size.z}}.forEach([&](ivec3 voxel) { grid.set(voxel, 1); });
    for (int i = 0; i < getMaxComponent(size); ++i) {
        const ivec3 voxel = rng.within({dvec3(0), dvec3(size) / dvec3(1, 2, 1)});
        grid.set(voxel, 2);
    }
    VoxelEditor editor(grid);
    for (int i = 0; i < 40; ++i)
        editor.apply(createRandomBrush(grid, rng));
    return grid;
}

std::vector<VoxelRay> createRandomRays(const VoxelGrid& grid, size_t count, Rng& rng) {
    const dvec3 size = grid.size();
    std::vector<VoxelRay> rays;
    for (size_t i = 0; i < count; ++i) {
        const dvec3 origin = rng.within({-size / 4.0, size * 1.25});
        const dvec3 direction = glm::normalize(rng.within({dvec3(0), size}) - origin);
        rays.push_back(
            {vec3(origin), vec3(direction), i % 4 == 0 ? std::round(rng.between(0, getMaxComponent(size))) : 1e30});
    }
    return rays;
}

} // namespace myriad::parity
