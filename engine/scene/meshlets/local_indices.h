#pragma once

#include <myriad/core/math.h>

#include <bit>
#include <span>
#include <vector>

namespace myriad {

/// A small part of a mesh's indices, renumbered from 0 in the order of first use. meshoptimizer takes time in
/// proportion to the vertex count that it is given.
struct LocalIndices {
    explicit LocalIndices(std::span<const uint32_t> meshIndices) {
        constexpr uint32_t kEmpty = ~0U;
        std::vector<uint32_t> slots(std::bit_ceil(2 * meshIndices.size()), kEmpty);
        indices.reserve(meshIndices.size());
        for (const uint32_t vertex : meshIndices) {
            size_t slot = (vertex * uint64_t{0x9E3779B97F4A7C15} >> 32U) & (slots.size() - 1);
            while (slots[slot] != kEmpty && vertices[slots[slot]] != vertex)
                slot = (slot + 1) & (slots.size() - 1);
            if (slots[slot] == kEmpty) {
                slots[slot] = static_cast<uint32_t>(vertices.size());
                vertices.push_back(vertex);
            }
            indices.push_back(slots[slot]);
        }
    }

    std::vector<uint32_t> indices;
    std::vector<uint32_t> vertices; ///< The mesh's index for each local one.
};

} // namespace myriad
