#include <myriad/voxel/methods/mask_tree.h>

#include <myriad/shaders/voxel/types.h>

namespace myriad {
namespace {

size_t countSetBits(uint64_t mask) {
    return std::popcount(mask);
}

} // namespace

MaskTree::MaskTree(const VoxelGrid& grid, const Desc& desc)
    : VoxelStructure(grid), desc_(desc), roots_(grid.box().coarsened(desc.rootShift)),
      words_(addPool(desc.name, roots_.count() * gpu::kMaskNodeWords)) {
    MaskTree::update(grid.box());
}

bool MaskTree::update(const VoxelBox& edited) {
    edited.coarsened(desc_.rootShift).forEach([&](ivec3 root) {
        const size_t address = roots_.getLinearIndex(root) * gpu::kMaskNodeWords;
        store(address, updateNode(load(address), root, desc_.rootShift, edited));
    });
    return true;
}

void MaskTree::store(size_t address, const Node& node) {
    words_.setMask(address, node.mask);
    words_.set(address + 2, node.children);
}

// NOLINTNEXTLINE(misc-no-recursion): six levels at most.
MaskTree::Node MaskTree::updateNode(const Node& old, ivec3 cell, int shift, const VoxelBox& edited) {
    if (shift == VoxelGrid::kBlockShift)
        return updateBlock(old, cell);
    if (old.mask == 0 && !grid().mayHoldVoxels({cell << shift, (cell + 1) << shift}))
        return {};

    const VoxelBox touched = edited.coarsened(shift - 2);
    std::array<Node, 64> children;
    Node node;
    size_t count = 0;
    for (uint32_t bit = 0, oldChild = old.children; bit < 64; ++bit) {
        Node child;
        if (old.mask >> bit & 1U) {
            child = load(oldChild);
            oldChild += gpu::kMaskNodeWords;
        }
        if (const ivec3 childCell = cell * 4 + getCellFromBit(bit); touched.contains(childCell))
            child = updateNode(child, childCell, shift - 2, edited);
        if (child.mask != 0) {
            node.mask |= uint64_t{1} << bit;
            children[count++] = child;
        }
    }
    node.children = reallocate(old.children, countSetBits(old.mask) * gpu::kMaskNodeWords, count * gpu::kMaskNodeWords);
    for (size_t i = 0; i < count; ++i)
        store(node.children + i * gpu::kMaskNodeWords, children[i]);
    return node;
}

MaskTree::Node MaskTree::updateBlock(const Node& old, ivec3 block) {
    const VoxelGrid::Brick* brick = grid().brickAt(block * 4);
    Node node{brick ? brick->maskOf(block) : 0};
    if (!desc_.holdsIndices || (node.mask | old.mask) == 0)
        return node;
    const size_t length = divideRoundingUp(countSetBits(node.mask), 4);
    node.children = reallocate(old.children, divideRoundingUp(countSetBits(old.mask), 4), length);
    std::array<uint32_t, 16> indices{};
    uint32_t count = 0;
    forEachBit(node.mask, [&](uint32_t bit) {
        indices[count / 4] |= uint32_t{brick->at(block * 4 + getCellFromBit(bit))} << count % 4 * 8;
        ++count;
    });
    for (size_t i = 0; i < length; ++i)
        words_.set(node.children + i, indices[i]);
    return node;
}

uint32_t MaskTree::reallocate(uint32_t address, size_t oldWords, size_t words) {
    if (words == oldWords)
        return address;
    if (oldWords > 0)
        words_.release(address, oldWords);
    return words > 0 ? words_.allocate(words) : 0;
}

} // namespace myriad
