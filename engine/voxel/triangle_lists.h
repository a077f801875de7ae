#pragma once

#include <myriad/voxel/word_pool.h>

// The triangle lists of ShadowGrid voxels. Each function returns the word that references the new list.
namespace myriad {

uint32_t addTriangleList(WordPool& words, std::span<const uint32_t> triangles);

struct BoxedTriangle {
    uint32_t triangle;
    Bounds box; ///< Relative to the voxel's minimum corner.
};

/// Adds a BVH over short lists, for a voxel with many `triangles`, such as a detailed model in a large scene.
uint32_t addTriangleTree(WordPool& words, std::span<BoxedTriangle> triangles);

} // namespace myriad
