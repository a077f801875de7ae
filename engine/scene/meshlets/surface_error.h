#pragma once

#include <myriad/scene/meshlets/simplifier.h>

namespace myriad {

/// Compares the triangles of `sourceIndices` with the nearest points of `simplifiedIndices`. It takes one sample at
/// each of `removedCorners`, which are positions in `sourceIndices`. meshoptimizer's own error is a weighted mean of
/// distances to planes, and ignores the attributes.
SimplificationError measureError(const Mesh& mesh, std::span<const uint32_t> sourceIndices,
                                 std::span<const uint32_t> removedCorners, std::span<const uint32_t> simplifiedIndices);

} // namespace myriad
