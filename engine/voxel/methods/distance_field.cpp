// A separable distance transform, with one pass per axis (Saito and Toriwaki 1994). The distance between two blocks is
// the sum over the axes of the number of blocks between them, or of the squares of those numbers.
#include <myriad/voxel/methods/distance_field.h>

#include <tbb/parallel_for.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr int kMaxBlockDistance = 32;

using Costs = std::vector<int16_t>;

struct Sweep {
    ivec3 size;
    bool squared;

    int16_t computeCost(int distance) const { return static_cast<int16_t>(squared ? distance * distance : distance); }

    /// Returns, for each cell, the minimum cost through any cell at an offset in [`first`, `last`] along `axis`.
    Costs sweepAxis(const Costs& costs, int axis, int first, int last) const {
        const VoxelBox all{.end = size};
        Costs minCosts = costs;
        tbb::parallel_for(0, size.y * size.z, [&](int row) {
            const ivec3 start(0, row % size.y, row / size.y);
            int16_t* to = &minCosts[all.getLinearIndex(start)];
            for (int steps = first; steps <= last; ++steps) {
                ivec3 shift(0);
                shift[axis] = steps;
                const VoxelBox part = VoxelBox{start + shift, start + shift + ivec3(size.x, 1, 1)}.within(all);
                if (steps == 0 || part.count() == 0)
                    continue;
                const int16_t* from = &costs[all.getLinearIndex(part.min)];
                const int16_t cost = computeCost(std::abs(steps) - 1);
                for (int i = 0, x = part.min.x - shift.x, count = part.size().x; i < count; ++i, ++x)
                    to[x] = std::min(to[x], static_cast<int16_t>(from[i] + cost));
            }
        });
        return minCosts;
    }
};

size_t getFieldCount(DistanceField::Metric metric) {
    return metric == DistanceField::Metric::Octants ? 8 : 1;
}

} // namespace

DistanceField::DistanceField(const VoxelGrid& grid, Metric metric) : FlatMasks(grid, getFieldCount(metric)) {
    const size_t fields = getFieldCount(metric);
    VoxelBox blocks = grid.box().coarsened(VoxelGrid::kBlockShift);
    blocks.end.x = (blocks.end.x + 3) & ~3;
    texels_ = blocks.size();
    texels_.x = static_cast<uint32_t>(texels_.x * fields / 4);
    distances_.resize(blocks.count() * fields);

    const Sweep sweep{blocks.size(), metric == Metric::Euclidean};
    Costs solids;
    solids.reserve(blocks.count());
    blocks.forEach(
        [&](ivec3 block) { solids.push_back(sweep.computeCost(grid.maskOf(block) != 0 ? 0 : kMaxBlockDistance)); });
    std::vector<uint8_t> distanceFromCost(sweep.computeCost(kMaxBlockDistance) + 1);
    for (size_t cost = 0; cost < distanceFromCost.size(); ++cost)
        distanceFromCost[cost] = static_cast<uint8_t>(sweep.squared ? std::sqrt(cost) : static_cast<double>(cost));

    // Bit `axis` of a field's index is set if its rays have a negative direction on that axis.
    const auto sweepField = [&](const Costs& costs, int axis, size_t field) {
        const bool down = (field >> axis & 1U) != 0;
        return sweep.sweepAxis(costs, axis, down || fields == 1 ? -kMaxBlockDistance : 0, down ? 0 : kMaxBlockDistance);
    };
    for (size_t x = 0; x < std::min<size_t>(fields, 2); ++x) {
        const Costs alongX = sweepField(solids, 0, x);
        for (size_t y = x; y < std::min<size_t>(fields, 4); y += 2) {
            const Costs alongY = sweepField(alongX, 1, y);
            for (size_t field = y; field < fields; field += 4) {
                const Costs costs = sweepField(alongY, 2, field);
                for (size_t i = 0; i < costs.size(); ++i)
                    distances_[i * fields + field] = distanceFromCost[costs[i]];
            }
        }
    }
}

void DistanceField::upload(rhi::Device& device) {
    FlatMasks::upload(device);
    if (texture_)
        return;
    texture_ = device.createTexture(
        {.name = "block distances", .format = rhi::Format::R32Uint, .size = uvec2(texels_), .depth = texels_.z});
    device.commands().write(texture_, std::exchange(distances_, {}));
}

} // namespace myriad
