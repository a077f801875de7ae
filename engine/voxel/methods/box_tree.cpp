#include <myriad/voxel/methods/box_tree.h>

#include <myriad/shaders/voxel/types.h>
#include <myriad/voxel/methods/brick_map.h>

#include <algorithm>
#include <map>

namespace myriad {
namespace {

/// Nodes, including the root, are stored in aligned pairs, so flipping one address bit gives the sibling.
constexpr uint32_t kPairWords = 8;

struct Leaf {
    VoxelBox box;
    uint32_t payload = 0;
};

struct Bin {
    VoxelBox box = VoxelBox::none();
    size_t count = 0;

    void add(const Bin& other) {
        box = box.joinedWith(other.box);
        count += other.count;
    }
    double cost() const {
        const dvec3 size = box.size();
        return static_cast<double>(count) * (size.x * size.y + size.y * size.z + size.z * size.x);
    }
};

struct Split {
    int axis = 0;
    int plane = 0; ///< The first cell of the upper child.
};

Split findBestSplit(std::span<const Leaf> leaves, const VoxelBox& cells, int shift) {
    Split best;
    double minCost = std::numeric_limits<double>::infinity();
    std::vector<Bin> bins;
    std::vector<double> farCosts;
    for (int axis = 0; axis < 3; ++axis) {
        bins.assign(cells.size()[axis], {});
        for (const Leaf& leaf : leaves)
            bins[(leaf.box.min[axis] >> shift) - cells.min[axis]].add({leaf.box, 1});
        farCosts.resize(bins.size());
        Bin far;
        for (size_t i = bins.size(); i-- > 1;) {
            far.add(bins[i]);
            farCosts[i] = far.cost();
        }
        Bin near;
        for (int i = 1; i < std::ssize(bins); ++i) {
            near.add(bins[i - 1]);
            if (const double cost = near.cost() + farCosts[i]; cost < minCost) {
                minCost = cost;
                best = {axis, cells.min[axis] + i};
            }
        }
    }
    return best;
}

Split findMidpointSplit(const VoxelBox& cells) {
    const ivec3 size = cells.size();
    const int axis = findLargestAxis(size);
    return {axis, cells.min[axis] + size[axis] / 2};
}

/// Returns the depth of a tree that splits `cells` at the midpoint at every level.
uint32_t computeMidpointDepth(const VoxelBox& cells) {
    const uvec3 last = cells.size() - 1;
    return std::bit_width(last.x) + std::bit_width(last.y) + std::bit_width(last.z);
}

// NOLINTNEXTLINE(misc-no-recursion): kBoxTreeDepth levels at most.
void buildNode(WordPool& nodes, uint32_t address, std::span<Leaf> leaves, int shift, uint32_t depth) {
    VoxelBox box = VoxelBox::none();
    for (const Leaf& leaf : leaves)
        box = box.joinedWith(leaf.box);
    for (int axis = 0; axis < 3; ++axis)
        nodes.set(address + axis, box.min[axis] | (box.end[axis] - 1) << 16);
    if (leaves.size() == 1)
        return nodes.set(address + 3, leaves[0].payload << 2U | gpu::kBoxTreeLeaf);

    const VoxelBox cells = box.coarsened(shift);
    // Fall back to midpoint splits if the shader's stack could otherwise overflow.
    const Split split = depth + computeMidpointDepth(cells) < gpu::kBoxTreeDepth ? findBestSplit(leaves, cells, shift)
                                                                                 : findMidpointSplit(cells);
    const auto isNear = [&](const Leaf& leaf) { return leaf.box.min[split.axis] >> shift < split.plane; };
    const size_t nearCount = std::partition(leaves.begin(), leaves.end(), isNear) - leaves.begin();
    const uint32_t children = nodes.allocate(kPairWords);
    nodes.set(address + 3, children + split.axis);
    buildNode(nodes, children, leaves.first(nearCount), shift, depth + 1);
    buildNode(nodes, children + kPairWords / 2, leaves.subspan(nearCount), shift, depth + 1);
}

/// Builds the tree into `nodes`. Each of `leaves` must lie within a distinct cell of 2^shift voxels per side.
void buildBoxTree(WordPool& nodes, std::vector<Leaf> leaves, int shift) {
    if (leaves.empty())
        leaves.push_back({.box = {.end = ivec3(1)}});
    buildNode(nodes, nodes.allocate(kPairWords), leaves, shift, 0);
}

} // namespace

// The first brick stays empty, for the single leaf of an empty grid.
BrickBvh::BrickBvh(const VoxelGrid& grid) : VoxelStructure(grid) {
    WordPool& bricks = addPool("voxelLeaves", kBrickWords);
    std::vector<Leaf> leaves;
    grid.forEachBrick([&](ivec3 corner, const VoxelGrid::Brick& brick) {
        leaves.push_back({brick.filledBox(corner), bricks.allocate(kBrickWords)});
        storeBrick(bricks, leaves.back().payload, brick);
    });
    buildBoxTree(addPool("voxelBoxes", 0), std::move(leaves), VoxelGrid::kBrickShift);
}

HybridBvh::HybridBvh(const VoxelGrid& grid) : MaskTree(grid, {}) {
    constexpr int kShift = 5;
    const VoxelBox cubes = grid.box().coarsened(kShift);
    std::map<size_t, Bin> bins;
    grid.forEachBrick([&](ivec3 corner, const VoxelGrid::Brick& brick) {
        bins[cubes.getLinearIndex(corner >> kShift)].add({brick.filledBox(corner)});
    });
    std::vector<Leaf> leaves;
    leaves.reserve(bins.size());
    for (const auto& [index, bin] : bins)
        leaves.push_back({bin.box});
    buildBoxTree(addPool("voxelBoxes", 0), std::move(leaves), kShift);
}

} // namespace myriad
