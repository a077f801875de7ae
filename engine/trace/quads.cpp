// Pairs triangles greedily, in ascending order of Match::areaRatio. Edges are matched by position, since flat shading
// and UV seams duplicate vertices.
#include <myriad/trace/quads.h>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace myriad {
namespace {

/// A hash table of half-edges. Half-edge 3t + k lies opposite corner k of `triangles[t]`.
class HalfEdgeTable {
public:
    HalfEdgeTable(const IndexedTriangles& geometry, std::span<const uint32_t> triangles)
        : geometry_(geometry), triangles_(triangles), slots_(std::bit_ceil(6 * triangles.size()), gpu::kNone) {
        for (uint32_t edge = 0; edge < 3 * triangles.size(); ++edge)
            slots_[findSlot(getPoint(edge, 1), getPoint(edge, 2))] = edge;
    }

    /// Returns the half-edge with the opposite direction, or gpu::kNone.
    uint32_t findTwin(uint32_t edge) const { return slots_[findSlot(getPoint(edge, 2), getPoint(edge, 1))]; }
    /// Returns the corner opposite `edge` for a `cornerOffset` of 0, and its endpoints for 1 and 2.
    vec3 getPoint(uint32_t edge, int cornerOffset) const {
        return geometry_.getCorner(triangles_[edge / 3], static_cast<int>(edge % 3) + cornerOffset);
    }

private:
    size_t findSlot(const vec3& from, const vec3& to) const {
        // Open addressing. Adding 0 normalizes -0 to +0, so that equal values have equal hashes.
        uint64_t hash = 0;
        for (const float coordinate : {from.x, from.y, from.z, to.x, to.y, to.z})
            hash = std::rotl((hash ^ std::bit_cast<uint32_t>(coordinate + 0.0F)) * 0x9E3779B97F4A7C15U, 29);
        for (;; ++hash) {
            const size_t slot = hash & (slots_.size() - 1);
            if (slots_[slot] == gpu::kNone || (getPoint(slots_[slot], 1) == from && getPoint(slots_[slot], 2) == to))
                return slot;
        }
    }

    const IndexedTriangles& geometry_;
    std::span<const uint32_t> triangles_;
    std::vector<uint32_t> slots_;
};

struct Match {
    float areaRatio; ///< The area of the pair's box divided by the sum of both boxes' areas. At least 0.5.
    uint32_t edge, twin;
};

std::vector<Match> findMatches(const HalfEdgeTable& edges, const std::vector<Box>& boxes) {
    constexpr float kMaxAreaRatio = 1.1F;
    std::vector<Match> matches;
    for (uint32_t edge = 0; edge < 3 * boxes.size(); ++edge) {
        const uint32_t twin = edges.findTwin(edge);
        if (twin == gpu::kNone || twin / 3 <= edge / 3)
            continue;
        const Box& box = boxes[edge / 3];
        const Box& twinBox = boxes[twin / 3];
        if (const float areaRatio = (box | twinBox).area() / (box.area() + twinBox.area()); areaRatio < kMaxAreaRatio)
            matches.push_back({areaRatio, edge, twin});
    }
    std::ranges::stable_sort(matches, {}, &Match::areaRatio);
    return matches;
}

Quad makeQuad(const IndexedTriangles& geometry, uint32_t first, uint32_t second = gpu::kNone) {
    const vec3 apex = geometry.getCorner(second == gpu::kNone ? first : second, 0);
    return {{geometry.getCorner(first, 0), geometry.getCorner(first, 1), geometry.getCorner(first, 2), apex},
            first,
            second};
}

bool hasArea(const Quad& quad) {
    const dvec3 corner = quad.corners[0];
    return glm::length(glm::cross(dvec3(quad.corners[1]) - corner, dvec3(quad.corners[2]) - corner)) > 0;
}

struct Pairing {
    std::vector<Quad> quads;
    std::vector<uint32_t> unpaired;

    void pairRemaining(const IndexedTriangles& geometry) {
        // Rotates the corner opposite `edge` to index 0, and removes the triangle from `unpaired`.
        const auto rotateToEdge = [&](uint32_t edge) {
            uvec4& triangle = geometry.triangles[unpaired[edge / 3]];
            const auto getIndex = [&](uint32_t step) { return triangle[static_cast<int>((edge + step) % 3)]; };
            triangle = {getIndex(0), getIndex(1), getIndex(2), triangle.w};
            return std::exchange(unpaired[edge / 3], gpu::kNone);
        };
        std::vector<Box> boxes(unpaired.size());
        std::ranges::transform(unpaired, boxes.begin(),
                               [&](uint32_t triangle) { return makeQuad(geometry, triangle).box(); });
        for (const auto& [areaRatio, edge, twin] : findMatches(HalfEdgeTable(geometry, unpaired), boxes))
            if (unpaired[edge / 3] != gpu::kNone && unpaired[twin / 3] != gpu::kNone)
                quads.push_back(makeQuad(geometry, rotateToEdge(edge), rotateToEdge(twin)));
        std::erase(unpaired, gpu::kNone);
    }
};

} // namespace

Box Quad::box() const {
    Box box;
    for (const vec3& corner : corners)
        box.include(corner);
    return box;
}

std::vector<Quad> pairTriangles(const IndexedTriangles& geometry) {
    const auto triangleCount = static_cast<uint32_t>(geometry.triangles.size());
    // Adjacent triangles usually have nearby indices. Cache-sized batches pair those in parallel, and a final pass
    // pairs the rest.
    constexpr uint32_t kBatchSize = 1U << 15U;
    std::vector<Pairing> batches(divideRoundingUp(triangleCount, kBatchSize));
    tbb::parallel_for(uint32_t{0}, triangleCount, kBatchSize, [&](uint32_t first) {
        Pairing& batch = batches[first / kBatchSize];
        for (uint32_t i = first; i < std::min(first + kBatchSize, triangleCount); ++i)
            if (hasArea(makeQuad(geometry, i)))
                batch.unpaired.push_back(i);
        batch.pairRemaining(geometry);
    });

    Pairing merged;
    for (const Pairing& batch : batches) {
        merged.quads.insert(merged.quads.end(), batch.quads.begin(), batch.quads.end());
        merged.unpaired.insert(merged.unpaired.end(), batch.unpaired.begin(), batch.unpaired.end());
    }
    if (batches.size() > 1)
        merged.pairRemaining(geometry);
    for (const uint32_t triangle : merged.unpaired)
        merged.quads.push_back(makeQuad(geometry, triangle));
    return std::move(merged.quads);
}

} // namespace myriad
