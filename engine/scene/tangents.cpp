// Tangents follow the idea of MikkTSpace: each triangle's direction of growing u is projected into the vertex's tangent
// plane and weighted by the corner's angle, so the result does not depend on how a surface is cut into triangles.
#include <myriad/scene/mesh_tools.h>

#include <myriad/scene/triangle.h>
#include <myriad/scene/vertex_arrays.h>

#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace myriad {
namespace {

/// The direction of the part of `vector` at right angles to `normal`, unless that part is only rounding error.
std::optional<dvec3> computePerpendicular(const dvec3& vector, const dvec3& normal) {
    const dvec3 across = vector - normal * glm::dot(normal, vector);
    return glm::dot(across, across) > 1e-6 * glm::dot(vector, vector) ? tryNormalize(across) : std::nullopt;
}

dvec3 choosePerpendicular(const dvec3& normal) {
    const dvec3 axis = std::abs(normal.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 0, 1);
    return computePerpendicular(axis, normal).value_or(axis);
}

std::array<dvec2, 3> cornerUvs(const Mesh& mesh, size_t firstIndex, const Map& map) {
    std::array<dvec2, 3> uvs{};
    for (size_t corner = 0; corner < 3; ++corner) {
        const uint32_t index = mesh.indices[firstIndex + corner];
        const vec2 uv = map.uvSet == 0 ? mesh.vertices[index].uv : mesh.secondUvs[index];
        uvs[corner] = glm::dmat3x2(map.transform) * dvec3(uv, 1);
    }
    return uvs;
}

/// The direction of growing u at any length, and the tangent's sign. All zero where the UVs enclose no area.
dvec4 computeTangent(const std::array<dvec3, 3>& positions, const std::array<dvec2, 3>& uvs) {
    const dvec2 first = uvs[1] - uvs[0];
    const dvec2 second = uvs[2] - uvs[0];
    // Because v grows downwards, this is negative where the image is not mirrored.
    const double winding = glm::sign(first.x * second.y - first.y * second.x);
    const dvec3 alongU = (positions[1] - positions[0]) * second.y - (positions[2] - positions[0]) * first.y;
    return {alongU * winding, -winding};
}

struct TangentSum {
    dvec3 direction{0};
    double sign = 0;   ///< 0 until a triangle has added to the sum.
    uint32_t twin = 0; ///< The copy of this vertex that takes the other sign. No copy has the index 0.
};

/// The vertex itself, or a copy where triangles of the other sign have claimed it: across the seam of a mirrored
/// texture, their tangents would cancel.
uint32_t resolveVertexForSign(Mesh& mesh, std::vector<TangentSum>& sums, uint32_t index, double sign) {
    if (sums[index].sign != -sign)
        return index;
    if (sums[index].twin == 0) {
        sums[index].twin = static_cast<uint32_t>(mesh.vertices.size());
        forEachVertexArray(mesh, [&](auto& array) { array.push_back(array[index]); });
        sums.emplace_back();
    }
    return sums[index].twin;
}

} // namespace

void generateTangents(Mesh& mesh, const Map& normalMap) {
    std::vector<TangentSum> sums(mesh.vertices.size());
    for (size_t first = 0; first < getTriangleCornerCount(mesh); first += 3) {
        const Triangle triangle(mesh, first);
        const dvec4 tangent = computeTangent(triangle.positions, cornerUvs(mesh, first, normalMap));
        for (size_t corner = 0; corner < 3; ++corner) {
            uint32_t& index = mesh.indices[first + corner];
            if (const std::optional<dvec3> direction = computePerpendicular(tangent, mesh.vertices[index].normal)) {
                index = resolveVertexForSign(mesh, sums, index, tangent.w);
                sums[index].direction += *direction * triangle.angleAt(corner);
                sums[index].sign = tangent.w;
            }
        }
    }
    for (size_t i = 0; i < sums.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        const std::optional<dvec3> direction = computePerpendicular(sums[i].direction, vertex.normal);
        vertex.tangent = vec4(direction ? *direction : choosePerpendicular(vertex.normal), sums[i].sign < 0 ? -1 : 1);
    }
}

void supplyTangents(Mesh& mesh, const Material& material) {
    if (material.normalMap || material.normalPattern)
        return generateTangents(mesh, material.normalMap.value_or(Map()));
    for (Vertex& vertex : mesh.vertices)
        vertex.tangent = vec4(choosePerpendicular(vertex.normal), 1);
}

void repairTangents(Mesh& mesh, const Material& material) {
    std::vector<size_t> broken;
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        if (const std::optional<dvec3> direction = computePerpendicular(vec3(vertex.tangent), vertex.normal))
            vertex.tangent = vec4(*direction, vertex.tangent.w < 0 ? -1 : 1);
        else
            broken.push_back(i);
    }
    if (broken.empty())
        return;

    Mesh generated = mesh;
    generateTangents(generated, material.normalMap.value_or(Map()));
    for (const size_t i : broken)
        mesh.vertices[i].tangent = generated.vertices[i].tangent;
}

} // namespace myriad
