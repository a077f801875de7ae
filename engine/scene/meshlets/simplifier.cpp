#include <myriad/scene/meshlets/simplifier.h>

#include <myriad/scene/meshlets/local_indices.h>
#include <myriad/scene/meshlets/surface_error.h>
#include <myriad/scene/vertex_arrays.h>

#include <meshoptimizer.h>

#include <algorithm>

namespace myriad {
namespace {

/// Returns the positions on a fine grid, since the two sides of a generated seam often differ by rounding.
std::vector<vec3> quantizePositions(const Mesh& mesh) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices)
        bounds.include(vertex.position);
    const double scale = std::exp2(21 - std::ceil(std::log2(std::max(getMaxComponent(bounds.size()), 1e-30))));
    std::vector<vec3> positions(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, positions.begin(), [&](const Vertex& vertex) {
        return vec3(glm::floor(dvec3(vertex.position) * scale + 0.5)) + 0.0F; // -0 becomes 0.
    });
    return positions;
}

std::vector<uint32_t> findFirstEqualKeys(Groups groups) {
    for (uint32_t& index : groups.groupIndices)
        index = groups.firstKeys[index];
    return std::move(groups.groupIndices);
}

vec3 computeFaceNormal(std::span<const vec3> positions, const uint32_t* corners) {
    const vec3 apex = positions[corners[0]];
    const vec3 normal = glm::cross(positions[corners[1]] - apex, positions[corners[2]] - apex);
    return normal / std::max(glm::length(normal), 1e-30F);
}

} // namespace

Simplifier::Simplifier(const Mesh& mesh)
    : mesh_(mesh), positionIndices_(findFirstEqualKeys(Groups(quantizePositions(mesh)))) {
    std::vector<vec2> uvs(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, uvs.begin(), &Vertex::uv);
    std::vector arrays{std::as_bytes(std::span(positionIndices_)), std::as_bytes(std::span(uvs))};
    for (const auto array : {std::as_bytes(std::span(mesh.colors)), std::as_bytes(std::span(mesh.secondUvs))})
        if (!array.empty())
            arrays.push_back(array);
    weldedIndices_ = findFirstEqualKeys(Groups(arrays, mesh.vertices.size()));
}

std::optional<SimplifiedTriangles> Simplifier::simplify(std::span<const uint32_t> indices) const {
    constexpr double kMaxKeptFraction = 0.85;
    std::vector<uint32_t> welded(indices.size());
    std::ranges::transform(indices, welded.begin(), [&](uint32_t index) { return weldedIndices_[index]; });
    const LocalIndices local(welded);
    std::vector<vec3> positions(local.vertices.size());
    std::ranges::transform(local.vertices, positions.begin(),
                           [&](uint32_t vertex) { return mesh_.vertices[positionIndices_[vertex]].position; });

    std::vector<uint32_t> kept(indices.size());
    float relativeError = 0;
    kept.resize(meshopt_simplify(kept.data(), local.indices.data(), indices.size(), &positions[0].x, positions.size(),
                                 sizeof(vec3), indices.size() / 6 * 3, 1, meshopt_SimplifyLockBorder, &relativeError));
    if (kept.empty() || static_cast<double>(kept.size()) > kMaxKeptFraction * static_cast<double>(indices.size()))
        return std::nullopt;

    // The source corners of each welded vertex, as linked lists.
    std::vector<uint32_t> firstCorners(positions.size(), kNoIndex);
    std::vector<uint32_t> nextCorners(indices.size());
    std::vector<vec3> faceNormals(indices.size() / 3);
    for (uint32_t corner = 0; corner < indices.size(); ++corner) {
        nextCorners[corner] = std::exchange(firstCorners[local.indices[corner]], corner);
        if (corner % 3 == 0)
            faceNormals[corner / 3] = computeFaceNormal(positions, &local.indices[corner]);
    }

    // At a crease, a corner takes the vertex of the source triangle that faces most nearly the same way as its own.
    SimplifiedTriangles result;
    for (size_t i = 0; i < kept.size(); ++i) {
        const vec3 normal = computeFaceNormal(positions, &kept[i - i % 3]);
        uint32_t best = firstCorners[kept[i]];
        for (uint32_t corner = nextCorners[best]; corner != kNoIndex; corner = nextCorners[corner])
            if (indices[corner] != indices[best] &&
                glm::dot(faceNormals[corner / 3] - faceNormals[best / 3], normal) > 0)
                best = corner;
        result.indices.push_back(indices[best]);
    }

    for (const uint32_t vertex : kept)
        firstCorners[vertex] = kNoIndex;
    std::erase(firstCorners, kNoIndex);
    result.error = measureError(mesh_, indices, firstCorners, result.indices);
    // The quadrics also notice where a new triangle spans a gap, which the removed vertices cannot show.
    result.error.distance = std::max(
        result.error.distance, relativeError * meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(vec3)));
    return std::isfinite(result.error.distance + result.error.appearance) ? std::optional(std::move(result))
                                                                          : std::nullopt;
}

} // namespace myriad
