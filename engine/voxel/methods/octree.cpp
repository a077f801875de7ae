#include <myriad/voxel/methods/octree.h>

#include <myriad/shaders/voxel/types.h>

namespace myriad {
namespace {

/// Extracts the mask of the 2 x 2 x 2 voxels in octant `slot` from the mask `block`.
uint32_t extractOctantMask(uint64_t block, uint32_t slot) {
    const auto bits = static_cast<uint32_t>(block >> getCellBit(getCellFromOctant(slot) * 2));
    return (bits & 3U) | (bits >> 2U & 0xCU) | (bits >> 12U & 0x30U) | (bits >> 14U & 0xC0U);
}

} // namespace

Octree::Octree(const VoxelGrid& grid) : VoxelStructure(grid) {
    const Node root = build(ivec3(0), computeRootShift(grid));
    words_.set(0, append({&root, 1}));
}

Octree::Node Octree::build(ivec3 cell, int shift) { // NOLINT(misc-no-recursion): twelve levels at most.
    const uint64_t block = shift == VoxelGrid::kBlockShift ? grid().maskOf(cell) : 0;
    if ((shift == VoxelGrid::kBlockShift && block == 0) ||
        (shift == VoxelGrid::kBrickShift && !grid().brickAt(cell << shift)) ||
        (shift >= VoxelGrid::kSectorShift && !grid().mayHoldVoxels({cell << shift, (cell + 1) << shift})))
        return {};
    std::array<Node, 8> children;
    Node node;
    size_t count = 0;
    for (uint32_t slot = 0; slot < 8; ++slot) {
        const Node child = shift == VoxelGrid::kBlockShift ? Node{extractOctantMask(block, slot)}
                                                           : build(cell * 2 + getCellFromOctant(slot), shift - 1);
        if (child.mask != 0) {
            node.mask |= 1U << slot;
            children[count++] = child;
        }
    }
    node.children = count > 0 ? append(std::span(children).first(count)) : 0;
    return node;
}

uint32_t Octree::append(std::span<const Node> siblings) {
    constexpr uint32_t kMaxOffset = (~0U >> gpu::kOctreeOffsetShift) - 16; // Minus what this call may append.
    // If the offset to the children overflows its field, it refers to a far pointer that holds their address.
    const uint32_t end = words_.allocate(0);
    std::array<Node, 8> encoded;
    for (size_t i = 0; i < siblings.size(); ++i) {
        encoded[i] = siblings[i];
        if (encoded[i].children != 0 && end - encoded[i].children > kMaxOffset) {
            encoded[i] = {encoded[i].mask | gpu::kOctreeFarFlag, words_.allocate(1)};
            words_.set(encoded[i].children, siblings[i].children);
        }
    }
    const uint32_t first = words_.allocate(siblings.size());
    for (uint32_t i = 0; i < siblings.size(); ++i)
        words_.set(first + i, encoded[i].mask | (encoded[i].children == 0 ? 0 : first + i - encoded[i].children)
                                                    << gpu::kOctreeOffsetShift);
    return first;
}

} // namespace myriad
