// Insertion-based BVH optimization (Bittner, Hapala and Havran 2013). A top-down builder cannot revise its early
// splits, so this removes a subtree and finds its lowest-cost insertion point by branch and bound.
#include <myriad/trace/reinsertion.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr int kIterationCount = 3;
constexpr int kNodesPerMove = 50; // Moving all nodes would save 2% more traversal steps, but take five times as long.
constexpr int kMaxVisits = 1000;  // Per search. Bounds the work when all boxes overlap.

class Reinserter {
public:
    explicit Reinserter(BinaryTree& tree) : tree_(tree), parents_(tree.size(), gpu::kNone) {
        for (uint32_t node = 0; node < tree.size(); ++node)
            if (!tree[node].isLeaf())
                setChildren(node, tree[node].children);
    }

    void reinsertNode(uint32_t node) {
        const uint32_t parent = parents_[node];
        if (node == root_ || parent == root_)
            return;
        const uint32_t sibling = tree_[parent].children[tree_[parent].children[0] == node];
        replaceNode(parent, sibling);
        refitAncestors(sibling);

        const uint32_t newSibling = findBestSibling(tree_[node].box, sibling);
        replaceNode(newSibling, parent);
        setChildren(parent, {newSibling, node});
        tree_[parent].box = tree_[newSibling].box | tree_[node].box;
        refitAncestors(parent);
    }

    BinaryTree copyInDepthFirstOrder() const {
        BinaryTree ordered;
        ordered.reserve(tree_.size());
        std::vector<std::pair<uint32_t, uint32_t*>> stack{{root_, nullptr}};
        while (!stack.empty()) {
            const auto [node, link] = stack.back();
            stack.pop_back();
            if (link)
                *link = ordered.size();
            BinaryNode& copy = ordered.emplace_back(tree_[node]);
            if (!copy.isLeaf())
                for (uint32_t& child : copy.children)
                    stack.emplace_back(child, &child);
        }
        return ordered;
    }

private:
    void setChildren(uint32_t parent, std::array<uint32_t, 2> children) {
        tree_[parent].children = children;
        parents_[children[0]] = parents_[children[1]] = parent;
    }

    void replaceNode(uint32_t node, uint32_t other) {
        const uint32_t parent = parents_[other] = parents_[node];
        if (node == root_)
            root_ = other;
        else
            tree_[parent].children[tree_[parent].children[1] == node] = other;
    }

    void refitAncestors(uint32_t node) {
        while (node != root_) {
            node = parents_[node];
            tree_[node].box = tree_[tree_[node].children[0]].box | tree_[tree_[node].children[1]].box;
        }
    }

    /// Returns the sibling for `box` that adds the minimum area: the new parent's area plus the growth of its
    /// ancestors.
    uint32_t findBestSibling(const Box& box, uint32_t oldSibling) {
        uint32_t best = oldSibling;
        float minCost = (tree_[oldSibling].box | box).area();
        for (uint32_t node = oldSibling; node != root_;) {
            node = parents_[node];
            minCost += (tree_[node].box | box).area() - tree_[node].box.area();
        }
        minCost *= 0.999F; // Breaks ties in favor of the old position, so equal boxes form no chain.

        stack_.assign(1, {root_, 0});
        for (int visits = 0; !stack_.empty() && visits < kMaxVisits; ++visits) {
            const auto [node, inducedCost] = stack_.back();
            stack_.pop_back();
            const float cost = inducedCost + (tree_[node].box | box).area();
            if (cost < minCost) {
                minCost = cost;
                best = node;
            }
            if (const float growth = cost - tree_[node].box.area();
                !tree_[node].isLeaf() && growth + box.area() < minCost)
                for (const uint32_t child : tree_[node].children)
                    stack_.emplace_back(child, growth);
        }
        return best;
    }

    BinaryTree& tree_;
    std::vector<uint32_t> parents_;
    uint32_t root_ = 0;
    std::vector<std::pair<uint32_t, float>> stack_;
};

} // namespace

void reinsertSubtrees(BinaryTree& tree) {
    if (tree.empty())
        return;
    Reinserter reinserter(tree);
    std::vector<std::pair<float, uint32_t>> largest(tree.size());
    const auto end = largest.begin() + std::ssize(tree) / kNodesPerMove;
    for (int iteration = 0; iteration < kIterationCount; ++iteration) {
        for (uint32_t node = 0; node < tree.size(); ++node)
            largest[node] = {-tree[node].box.area(), node};
        std::nth_element(largest.begin(), end, largest.end());
        std::sort(largest.begin(), end);
        std::for_each(largest.begin(), end, [&](const auto& entry) { reinserter.reinsertNode(entry.second); });
    }
    tree = reinserter.copyInDepthFirstOrder();
}

} // namespace myriad
