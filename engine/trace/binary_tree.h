#pragma once

#include <myriad/trace/quads.h>

#include <span>

namespace myriad {

/// A node of a binary BVH with one item per leaf. The root is at index 0.
struct BinaryNode {
    Box box;
    std::array<uint32_t, 2> children{gpu::kNone, gpu::kNone};
    uint32_t item = gpu::kNone; ///< The item index of a leaf.

    bool isLeaf() const { return item != gpu::kNone; }
};
using BinaryTree = std::vector<BinaryNode>;

/// Builds the BVH in parallel; the result is independent of the thread count. Item indices cover `quads`, which spatial
/// splits may put in several leaves, and then `boxes`, which are never split. Without items, the tree is empty.
BinaryTree buildBinaryTree(std::span<const Quad> quads, std::span<const Box> boxes);

} // namespace myriad
