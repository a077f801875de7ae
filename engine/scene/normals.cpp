// Smooth normals weigh each triangle by its angle at the vertex, so they do not depend on how a surface is cut into
// triangles.
#include <myriad/scene/mesh_tools.h>

#include <myriad/scene/triangle.h>
#include <myriad/scene/vertex_arrays.h>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace myriad {
namespace {

constexpr dvec3 kAnyNormal{0, 1, 0};

/// Each face around a vertex looks at the others, but at no more than this many, so that the work stays linear.
constexpr size_t kMaxNeighbours = 32;

/// The corners of triangles, grouped by position. Vertices that differ only in UV or color, and those of triangles that
/// share no indices, are in the same group.
class Fans {
public:
    explicit Fans(const Mesh& mesh) : corners_(mesh.indices.size()) {
        std::vector<vec3> positions(mesh.vertices.size());
        std::ranges::transform(mesh.vertices, positions.begin(),
                               [](const Vertex& vertex) { return vertex.position + 0.0F; }); // -0 becomes 0.
        const Groups positionGroups(positions);
        starts_.resize(positionGroups.firstKeys.size() + 1);
        for (const uint32_t index : mesh.indices)
            ++starts_[positionGroups.groupIndices[index]];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (auto corner = static_cast<uint32_t>(corners_.size()); corner-- > 0;)
            corners_[--starts_[positionGroups.groupIndices[mesh.indices[corner]]]] = corner;
    }

    size_t size() const { return starts_.size() - 1; }
    std::span<const uint32_t> operator[](size_t group) const {
        return std::span(corners_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
    }

private:
    std::vector<uint32_t> corners_;
    std::vector<uint32_t> starts_;
};

void smoothFan(const Mesh& mesh, std::span<const uint32_t> corners, std::vector<vec3>& cornerNormals) {
    constexpr double kCreaseCosine = 0.766;
    const size_t step = divideRoundingUp(corners.size(), kMaxNeighbours);
    const auto faceAt = [&](uint32_t corner) { return Triangle(mesh, corner - corner % 3); };
    const auto normalAt = [&](uint32_t corner) { return tryNormalize(faceAt(corner).normal()).value_or(dvec3(0)); };

    std::array<dvec4, kMaxNeighbours> neighbours; // A unit normal and its weight.
    size_t count = 0;
    for (size_t i = 0; i < corners.size(); i += step)
        neighbours[count++] = {normalAt(corners[i]), faceAt(corners[i]).angleAt(corners[i] % 3)};

    for (const uint32_t corner : corners) {
        const dvec3 own = normalAt(corner);
        dvec3 sum(0);
        for (const dvec4& neighbour : std::span(neighbours).first(count))
            if (own == dvec3(0) || glm::dot(own, dvec3(neighbour)) > kCreaseCosine)
                sum += dvec3(neighbour) * neighbour.w;
        cornerNormals[corner] = tryNormalize(sum).value_or(own == dvec3(0) ? kAnyNormal : own);
    }
}

std::vector<vec3> smoothCornerNormals(const Mesh& mesh) {
    const Fans fans(mesh);
    std::vector<vec3> normals(mesh.indices.size());
    tbb::parallel_for(size_t{0}, fans.size(), [&](size_t group) { smoothFan(mesh, fans[group], normals); });
    return normals;
}

/// Makes one copy of a vertex for each normal that its corners have.
void applyCornerNormals(Mesh& mesh, const std::vector<vec3>& cornerNormals) {
    constexpr uint32_t kNone = UINT32_MAX;
    std::vector<uint32_t> newestCopies(mesh.vertices.size(), kNone);
    std::vector<uint32_t> olderCopies; // Like the next two, it has an element for each copy.
    std::vector<uint32_t> sources;
    std::vector<vec3> normals;
    const auto copyWith = [&](uint32_t vertex, const vec3& normal) {
        uint32_t copy = newestCopies[vertex];
        for (size_t tries = 0; copy != kNone && tries < kMaxNeighbours; ++tries, copy = olderCopies[copy])
            if (normals[copy] == normal)
                return copy;
        olderCopies.push_back(std::exchange(newestCopies[vertex], static_cast<uint32_t>(sources.size())));
        sources.push_back(vertex);
        normals.push_back(normal);
        return newestCopies[vertex];
    };
    std::ranges::transform(mesh.indices, cornerNormals, mesh.indices.begin(), copyWith);
    gatherVertices(mesh, sources);
    for (size_t i = 0; i < normals.size(); ++i)
        mesh.vertices[i].normal = normals[i];
}

} // namespace

void flattenNormals(Mesh& mesh) {
    separateCorners(mesh);
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const vec3 normal = tryNormalize(Triangle(mesh, first).normal()).value_or(kAnyNormal);
        for (size_t i = first; i < first + 3; ++i)
            mesh.vertices[i].normal = normal;
    }
}

void smoothNormals(Mesh& mesh) {
    applyCornerNormals(mesh, smoothCornerNormals(mesh));
}

void repairNormals(Mesh& mesh) {
    std::vector<size_t> broken;
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (const std::optional<dvec3> direction = tryNormalize(mesh.vertices[i].normal))
            mesh.vertices[i].normal = *direction;
        else
            broken.push_back(i);
    }
    if (broken.empty())
        return;

    std::vector<dvec3> sums(mesh.vertices.size(), dvec3(0));
    for (size_t first = 0; first < getTriangleCornerCount(mesh); first += 3) {
        const dvec3 normal = Triangle(mesh, first).normal();
        for (size_t i = first; i < first + 3; ++i)
            sums[mesh.indices[i]] += normal;
    }
    for (const size_t i : broken)
        mesh.vertices[i].normal = tryNormalize(sums[i]).value_or(kAnyNormal);
}

} // namespace myriad
