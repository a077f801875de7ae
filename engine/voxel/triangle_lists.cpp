#include <myriad/voxel/triangle_lists.h>

#include <myriad/shaders/voxel/types.h>
#include <myriad/voxel/lattice.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr size_t kLeafTriangles = 8;

size_t countNodes(size_t triangles) { // NOLINT(misc-no-recursion): it halves.
    return triangles <= kLeafTriangles ? 1 : 1 + countNodes(triangles / 2) + countNodes(triangles - triangles / 2);
}

/// Writes a subtree at the address `node`, in pre-order, and returns its end address.
uint32_t writeNodes(WordPool& words, uint32_t node, std::span<BoxedTriangle> triangles) { // NOLINT(misc-no-recursion)
    Bounds box;
    for (const BoxedTriangle& entry : triangles) {
        box.include(glm::clamp(entry.box.min, 0.0, 1.0));
        box.include(glm::clamp(entry.box.max, 0.0, 1.0));
    }
    for (int axis = 0; axis < 3; ++axis)
        words.set(node + axis, static_cast<uint32_t>(box.min[axis] * 0xFFFF) |
                                   static_cast<uint32_t>(std::ceil(box.max[axis] * 0xFFFF)) << 16U);

    uint32_t end = node + gpu::kTreeNodeWords;
    if (triangles.size() <= kLeafTriangles) {
        std::vector<uint32_t> list(triangles.size());
        std::ranges::transform(triangles, list.begin(), &BoxedTriangle::triangle);
        words.set(node + 4, addTriangleList(words, list));
    } else {
        const int axis = findLargestAxis(box.size());
        const size_t half = triangles.size() / 2;
        std::ranges::nth_element(triangles, triangles.begin() + static_cast<ptrdiff_t>(half), {},
                                 [&](const BoxedTriangle& entry) { return entry.box.centre()[axis]; });
        end = writeNodes(words, writeNodes(words, end, triangles.first(half)), triangles.subspan(half));
    }
    words.set(node + 3, end);
    return end;
}

} // namespace

uint32_t addTriangleList(WordPool& words, std::span<const uint32_t> triangles) {
    if (triangles.size() == 1)
        return triangles[0] | gpu::kLastTriangle;
    const uint32_t list = words.allocate(triangles.size());
    for (size_t i = 0; i < triangles.size(); ++i)
        words.set(list + i, triangles[i] | (i + 1 == triangles.size() ? gpu::kLastTriangle : 0));
    return list;
}

uint32_t addTriangleTree(WordPool& words, std::span<BoxedTriangle> triangles) {
    const uint32_t root = words.allocate(countNodes(triangles.size()) * gpu::kTreeNodeWords);
    writeNodes(words, root, triangles);
    return root | gpu::kTreeFlag;
}

} // namespace myriad
