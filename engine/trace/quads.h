#pragma once

#include <myriad/shaders/trace/bvh_types.h>
#include <myriad/trace/box.h>

#include <span>
#include <vector>

namespace myriad {

/// Two triangles that share an edge: the corners (0, 1, 2) and (3, 2, 1). They need not be coplanar.
struct Quad {
    std::array<vec3, 4> corners{};
    uint32_t first = 0;
    uint32_t second = gpu::kNone; ///< gpu::kNone for an unpaired triangle.

    Box box() const;
};

struct IndexedTriangles {
    std::span<const vec3> positions;
    std::span<uvec4> triangles; ///< Three indices into `positions`, and a payload that is preserved.

    vec3 getCorner(uint32_t triangle, int corner) const { return positions[triangles[triangle][corner % 3]]; }
};

/// Pairs the triangles of `geometry`, and rotates the corners of each into the order of its quad. Degenerate
/// triangles are omitted.
std::vector<Quad> pairTriangles(const IndexedTriangles& geometry);

} // namespace myriad
