#pragma once

#include <myriad/trace/binary_tree.h>

namespace myriad {

/// Collapses a binary BVH into one with kBvhWidth children per node. `tree` must outlive this object.
class BvhCollapse {
public:
    struct Children {
        std::array<uint32_t, gpu::kBvhWidth> nodes{};
        uint32_t count = 0;
    };

    explicit BvhCollapse(const BinaryTree& tree);

    /// Returns the wide children of `node`, which must be the root or an interior node that this function has returned.
    Children getChildren(uint32_t node) const;

private:
    struct SlotDistribution {
        float cost;
        uint32_t leftSlots;
    };

    /// Returns the lowest-cost distribution of `slots` between the two children of `node`.
    SlotDistribution distributeSlots(size_t node, uint32_t slots) const;
    void collectChildren(uint32_t node, uint32_t slots, Children& children) const;

    const BinaryTree& tree_;
    /// Per subtree, the cost when it may occupy 1, 2 or 3 slots.
    std::vector<std::array<float, gpu::kBvhWidth>> costs_;
};

} // namespace myriad
