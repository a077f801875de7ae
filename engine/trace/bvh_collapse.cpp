// Collapses a binary BVH into the wide BVH with the minimum total node area (Ylitie, Karras and Laine 2017). Bottom-up
// dynamic programming computes each subtree's cost for every number of child slots that it may occupy.
#include <myriad/trace/bvh_collapse.h>

#include <algorithm>

namespace myriad {

BvhCollapse::BvhCollapse(const BinaryTree& tree) : tree_(tree), costs_(tree.size()) {
    for (size_t node = tree.size(); node-- > 0;) { // Children come after their parents.
        if (tree[node].isLeaf())
            continue;
        costs_[node][1] = tree[node].box.area() + distributeSlots(node, gpu::kBvhWidth).cost;
        for (uint32_t slots = 2; slots < gpu::kBvhWidth; ++slots)
            costs_[node][slots] = std::min(costs_[node][1], distributeSlots(node, slots).cost);
    }
}

BvhCollapse::Children BvhCollapse::getChildren(uint32_t node) const {
    Children children;
    collectChildren(node, gpu::kBvhWidth, children);
    return children;
}

BvhCollapse::SlotDistribution BvhCollapse::distributeSlots(size_t node, uint32_t slots) const {
    const auto [left, right] = tree_[node].children;
    SlotDistribution best{std::numeric_limits<float>::infinity(), 1};
    for (uint32_t leftCount = 1; leftCount < slots; ++leftCount)
        if (const float cost = costs_[left][leftCount] + costs_[right][slots - leftCount]; cost < best.cost)
            best = {cost, leftCount};
    return best;
}

// NOLINTNEXTLINE(misc-no-recursion)
void BvhCollapse::collectChildren(uint32_t node, uint32_t slots, Children& children) const {
    if (tree_[node].isLeaf() || slots == 1 || distributeSlots(node, slots).cost > costs_[node][1]) {
        children.nodes[children.count++] = node;
        return;
    }
    const uint32_t leftSlots = distributeSlots(node, slots).leftSlots;
    collectChildren(tree_[node].children[0], leftSlots, children);
    collectChildren(tree_[node].children[1], slots - leftSlots, children);
}

} // namespace myriad
