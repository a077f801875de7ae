#include <myriad/scene/main_bounds.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace myriad {
namespace {

/// A primitive, or a whole instance of a mesh that has many.
struct WeightedBox {
    Bounds box;
    double area = 0;
    double pointCount = 0; ///< Of its points and lines.
};

/// A sliver counts as at most 100 squares of its width, so that the triangles of one stray vertex weigh little.
double computeCappedArea(const std::array<dvec3, 3>& corners) {
    const glm::dmat3 edges(corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]);
    const double area = glm::length(glm::cross(edges[0], edges[1])) / 2;
    const double longestSquared =
        std::max({glm::dot(edges[0], edges[0]), glm::dot(edges[1], edges[1]), glm::dot(edges[2], edges[2])});
    return area > 0 ? area * std::min(1.0, 400 * area / longestSquared) : 0;
}

void visitPrimitives(const Mesh& mesh, const dmat4& worldFromMesh, const auto& visit) {
    const size_t cornerCount = mesh.topology == Mesh::Topology::Triangles ? 3
                               : mesh.topology == Mesh::Topology::Lines   ? 2
                                                                          : 1;
    for (size_t first = 0; first + cornerCount <= mesh.indices.size(); first += cornerCount) {
        WeightedBox primitive;
        std::array<dvec3, 3> corners{};
        for (size_t i = 0; i < cornerCount; ++i) {
            corners[i] = worldFromMesh * dvec4(mesh.vertices[mesh.indices[first + i]].position, 1);
            primitive.box.include(corners[i]);
        }
        if (cornerCount == 3)
            primitive.area = computeCappedArea(corners);
        else
            primitive.pointCount = 1;
        if (primitive.area > 0 || primitive.pointCount > 0)
            visit(primitive);
    }
}

void includeBox(Bounds& bounds, const Bounds& box) {
    bounds.include(box.min);
    bounds.include(box.max);
}

/// Visits a scene's geometry in time that is linear in its meshes plus its instances.
class GeometryVisitor {
public:
    explicit GeometryVisitor(const Scene& scene) : scene_(scene), summaries_(scene.meshes.size()) {
        constexpr size_t kMaxExactInstances = 8;
        std::vector<size_t> instanceCounts(scene.meshes.size());
        for (const Instance& instance : scene.instances)
            ++instanceCounts[instance.mesh];
        for (size_t i = 0; i < summaries_.size(); ++i) {
            if (instanceCounts[i] > kMaxExactInstances)
                visitPrimitives(scene.meshes[i], dmat4(1), [&summary = summaries_[i]](const WeightedBox& primitive) {
                    includeBox(summary.box, primitive.box);
                    summary.area += primitive.area;
                    summary.pointCount += primitive.pointCount;
                });
        }
    }

    void visitBoxes(const auto& visit) const {
        for (const auto& [mesh, worldFromMesh] : scene_.instances) {
            const dvec3 scales(glm::length(worldFromMesh[0]), glm::length(worldFromMesh[1]),
                               glm::length(worldFromMesh[2]));
            const WeightedBox& summary = summaries_[mesh];
            if (scales == dvec3(0))
                continue;
            if (summary.box.empty()) {
                visitPrimitives(scene_.meshes[mesh], worldFromMesh, visit);
                continue;
            }
            const double areaScale = glm::dot(scales, dvec3(scales.y, scales.z, scales.x)) / 3;
            WeightedBox instance{.area = summary.area * areaScale, .pointCount = summary.pointCount};
            for (int corner = 0; corner < 8; ++corner)
                instance.box.include(worldFromMesh * dvec4(summary.box.corner(corner), 1));
            visit(instance);
        }
    }

    /// Returns the bounds of the boxes that lie within `limit`.
    Bounds computeBoundsWithin(const Bounds& limit) const {
        Bounds bounds;
        visitBoxes([&](const WeightedBox& each) {
            if (limit.contains(each.box.min) && limit.contains(each.box.max))
                includeBox(bounds, each.box);
        });
        return bounds;
    }

private:
    const Scene& scene_;
    std::vector<WeightedBox> summaries_;
};

/// Returns the part of `bounds` that remains when 1% of the weight is cut from each of its six sides.
Bounds trimBounds(const GeometryVisitor& geometry, const Bounds& bounds, double pointWeight) {
    constexpr int kBinCount = 1024;
    constexpr double kTrimmedFraction = 0.01;
    const dvec3 binSize = glm::max(bounds.size() / static_cast<double>(kBinCount), 1e-300);
    std::vector<dvec3> lowWeights(kBinCount, dvec3(0));  // By the distance from bounds.min.
    std::vector<dvec3> highWeights(kBinCount, dvec3(0)); // By the distance from bounds.max.
    double computeTotalWeight = 0;
    geometry.visitBoxes([&](const WeightedBox& each) {
        const double weight = each.area + each.pointCount * pointWeight;
        const ivec3 lowBins = glm::clamp((each.box.min - bounds.min) / binSize, 0.0, kBinCount - 1.0);
        const ivec3 highBins = glm::clamp((bounds.max - each.box.max) / binSize, 0.0, kBinCount - 1.0);
        for (int axis = 0; axis < 3; ++axis) {
            lowWeights[lowBins[axis]][axis] += weight;
            highWeights[highBins[axis]][axis] += weight;
        }
        computeTotalWeight += weight;
    });
    const auto countTrimmedBins = [&](std::vector<dvec3>& weights) {
        std::partial_sum(weights.begin(), weights.end(), weights.begin());
        dvec3 counts(0);
        for (const dvec3& weight : weights)
            counts += dvec3(glm::lessThan(weight, dvec3(kTrimmedFraction * computeTotalWeight)));
        return counts;
    };
    return {bounds.min + countTrimmedBins(lowWeights) * binSize, bounds.max - countTrimmedBins(highWeights) * binSize};
}

} // namespace

Bounds computeMainBounds(const Scene& scene) {
    constexpr double kStrayDiagonals = 4;
    constexpr int kMaxIterations = 8; // Each can shrink the bounds about a hundredfold.

    const GeometryVisitor geometry(scene);
    WeightedBox total;
    double surfaceCount = 0;
    geometry.visitBoxes([&](const WeightedBox& each) {
        includeBox(total.box, each.box);
        total.area += each.area;
        surfaceCount += each.area > 0 ? 1 : 0;
    });
    if (total.box.empty() || !(total.box.diagonal() > 0))
        return scene.bounds();

    // A point or a line weighs a sixteenth of the mean triangle.
    const double pointWeight = surfaceCount > 0 ? total.area / surfaceCount / 16 : 1;
    Bounds bounds = total.box;
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
        const Bounds core = trimBounds(geometry, bounds, pointWeight);
        const double margin = kStrayDiagonals * core.diagonal();
        const Bounds limit{core.min - margin, core.max + margin};
        if (limit.contains(bounds.min) && limit.contains(bounds.max))
            break;
        const Bounds remaining = geometry.computeBoundsWithin(limit);
        if (remaining.empty() || !(remaining.diagonal() > 0))
            break;
        bounds = remaining;
    }
    return bounds;
}

} // namespace myriad
