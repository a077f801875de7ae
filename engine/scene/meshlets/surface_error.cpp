#include <myriad/scene/meshlets/surface_error.h>

#include <algorithm>

namespace myriad {
namespace {

/// A point on a triangle of a mesh.
struct TrianglePoint {
    const uint32_t* corners = nullptr;
    vec3 weights{0};

    auto interpolate(const auto& getValue) const {
        return getValue(corners[0]) * weights.x + getValue(corners[1]) * weights.y + getValue(corners[2]) * weights.z;
    }
};

mat3 getPositions(const Mesh& mesh, const uint32_t* corners) {
    return {mesh.vertices[corners[0]].position, mesh.vertices[corners[1]].position, mesh.vertices[corners[2]].position};
}

float computeSquaredLength(const vec3& vector) {
    return glm::dot(vector, vector);
}

/// Returns the barycentric coordinates of the point nearest to the origin, on the triangle of the columns of `corners`.
vec3 findNearestWeights(const mat3& corners) {
    const vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const vec3 areas = normal * mat3(glm::cross(corners[1], corners[2]), glm::cross(corners[2], corners[0]),
                                     glm::cross(corners[0], corners[1]));
    if (const float total = areas.x + areas.y + areas.z; total > 0 && std::min({areas.x, areas.y, areas.z}) >= 0)
        return areas / total;
    vec3 nearest(1, 0, 0);
    for (int from = 0; from < 3; ++from) {
        const vec3 edge = corners[(from + 1) % 3] - corners[from];
        const float t = -glm::dot(corners[from], edge) / std::max(computeSquaredLength(edge), 1e-37F);
        vec3 weights(0);
        weights[(from + 1) % 3] = std::clamp(t, 0.0F, 1.0F);
        weights[from] = 1 - std::clamp(t, 0.0F, 1.0F);
        if (computeSquaredLength(corners * weights) < computeSquaredLength(corners * nearest))
            nearest = weights;
    }
    return nearest;
}

/// Finds nearest points among a few hundred triangles. Their boxes are stored by axis, so that the scan vectorizes.
class NearestPointSearch {
public:
    NearestPointSearch(const Mesh& mesh, std::span<const uint32_t> indices)
        : mesh_(mesh), indices_(indices), lowerBounds_(indices.size() / 3) {
        for (size_t first = 0; first < indices.size(); first += 3) {
            const mat3 corners = getPositions(mesh, &indices[first]);
            for (int axis = 0; axis < 3; ++axis) {
                const auto [low, high] = std::minmax({corners[0][axis], corners[1][axis], corners[2][axis]});
                centres_[axis].push_back((low + high) / 2);
                halfSizes_[axis].push_back((high - low) / 2);
            }
        }
    }

    /// Returns the distance from `position` to the nearest point, which it stores in `nearest`.
    float find(const vec3& position, TrianglePoint& nearest) {
        for (size_t i = 0; i < lowerBounds_.size(); ++i) {
            const auto getGap = [&](int axis) {
                return std::abs(position[axis] - centres_[axis][i]) - halfSizes_[axis][i];
            };
            lowerBounds_[i] = getMaxComponent(vec3(getGap(0), getGap(1), getGap(2)));
        }
        float distance = std::numeric_limits<float>::infinity();
        const auto visit = [&](size_t triangle) {
            const mat3 corners = getPositions(mesh_, &indices_[3 * triangle]) - mat3(position, position, position);
            const vec3 weights = findNearestWeights(corners);
            if (const float length = glm::length(corners * weights); !(length >= distance)) {
                distance = length;
                nearest = {&indices_[3 * triangle], weights};
            }
        };
        visit(std::ranges::min_element(lowerBounds_) - lowerBounds_.begin());
        for (size_t triangle = 0; triangle < lowerBounds_.size(); ++triangle)
            if (lowerBounds_[triangle] < distance)
                visit(triangle);
        return distance;
    }

private:
    const Mesh& mesh_;
    std::span<const uint32_t> indices_;
    std::array<std::vector<float>, 3> centres_, halfSizes_;
    std::vector<float> lowerBounds_;
};

/// Returns how much the attributes differ between two points, where 1 means that the source triangle's are lost.
float compareAttributes(const Mesh& mesh, const TrianglePoint& source, const TrianglePoint& simplified) {
    constexpr float kColorWeight = 8;
    const auto getDistance = [&](const auto& getValue) {
        return glm::distance(source.interpolate(getValue), simplified.interpolate(getValue));
    };
    const auto compareUvs = [&](const auto& getUv) {
        const vec2 apex = getUv(source.corners[0]);
        const float size =
            std::max(glm::distance(apex, getUv(source.corners[1])), glm::distance(apex, getUv(source.corners[2])));
        return getDistance(getUv) / std::max(size, 1e-4F);
    };
    float difference = std::max(getDistance([&](uint32_t i) { return mesh.vertices[i].normal; }),
                                compareUvs([&](uint32_t i) { return mesh.vertices[i].uv; }));
    if (!mesh.secondUvs.empty())
        difference = std::max(difference, compareUvs([&](uint32_t i) { return mesh.secondUvs[i]; }));
    if (!mesh.colors.empty())
        difference = std::max(difference, kColorWeight * getDistance([&](uint32_t i) { return mesh.colors[i]; }));
    return std::min(difference, 1.0F);
}

} // namespace

SimplificationError measureError(const Mesh& mesh, std::span<const uint32_t> sourceIndices,
                                 std::span<const uint32_t> removedCorners,
                                 std::span<const uint32_t> simplifiedIndices) {
    // A sample lies a little inside its triangle, so that at a UV seam it finds its own side.
    constexpr float kInset = 1.0F / 64;
    NearestPointSearch search(mesh, simplifiedIndices);
    SimplificationError error;
    for (const uint32_t corner : removedCorners) {
        TrianglePoint source{&sourceIndices[corner - corner % 3], vec3(kInset)};
        source.weights[static_cast<int>(corner % 3)] = 1 - 2 * kInset;
        const mat3 positions = getPositions(mesh, source.corners);
        TrianglePoint nearest;
        error.distance = std::max(search.find(positions * source.weights, nearest), error.distance);
        const float size =
            std::max(glm::distance(positions[0], positions[1]), glm::distance(positions[0], positions[2]));
        error.appearance = std::max(error.appearance, size * compareAttributes(mesh, source, nearest));
    }
    return error;
}

} // namespace myriad
