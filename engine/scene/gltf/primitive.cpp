#include <myriad/scene/gltf/primitive.h>

#include <myriad/scene/attribute_validator.h>
#include <myriad/scene/mesh_tools.h>
#include <myriad/scene/vertex_arrays.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace myriad::gltf {
namespace {

/// Removes each triangle, line or point that has an index for which `isValid` is false. Returns whether there was any.
template <class Predicate>
bool removeInvalidPrimitives(Mesh& mesh, const Predicate& isValid) {
    const size_t cornerCount = getCornerCount(mesh.topology);
    const size_t originalCount = mesh.indices.size();
    size_t keptCount = 0;
    for (size_t first = 0; first < originalCount; first += cornerCount)
        if (const auto corners = std::span(mesh.indices).subspan(first, cornerCount);
            std::ranges::all_of(corners, isValid))
            for (const uint32_t index : corners)
                mesh.indices[keptCount++] = index;
    mesh.indices.resize(keptCount);
    return keptCount < originalCount;
}

} // namespace

Primitive::Primitive(const Document& document, const tinygltf::Primitive& source, const UvSets& uvSets,
                     const RestPose& pose)
    : mode_(source.mode), needsSecondUvs_(uvSets.second.has_value()),
      positions_(*Attribute::find(document, source, "POSITION")),
      bindData_(document, source, pose.joints.size(), fmt::format("TEXCOORD_{}", uvSets.first)), pose_(pose) {
    if (mode_ > TINYGLTF_MODE_TRIANGLE_FAN)
        throw Error("{} is not a primitive mode", mode_);
    normals_ = Attribute::find(document, source, "NORMAL");
    if (normals_) // glTF ignores tangents that come without normals.
        tangents_ = Attribute::find(document, source, "TANGENT");
    uvs_ = Attribute::find(document, source, fmt::format("TEXCOORD_{}", uvSets.first));
    // These two keep the morph weights of the rest pose.
    colors_ = Attribute::find(document, source, "COLOR_0", pose.morphWeights);
    if (uvSets.second)
        secondUvs_ = Attribute::find(document, source, fmt::format("TEXCOORD_{}", *uvSets.second), pose.morphWeights);
    if (source.attributes.contains(kIndicesAttribute))
        indices_.emplace(document, source.attributes.at(kIndicesAttribute), TINYGLTF_TYPE_SCALAR);
    if (indices_ && !indices_->holdsIndices())
        throw Error("indices must be unsigned integers");
}

Mesh::Topology Primitive::topology() const {
    if (mode_ == TINYGLTF_MODE_POINTS)
        return Mesh::Topology::Points;
    return mode_ < TINYGLTF_MODE_TRIANGLES ? Mesh::Topology::Lines : Mesh::Topology::Triangles;
}

size_t Primitive::cornerCount() const {
    const size_t count = elementCount();
    switch (mode_) {
    case TINYGLTF_MODE_POINTS: return count;
    case TINYGLTF_MODE_LINE: return count - count % 2;
    case TINYGLTF_MODE_LINE_LOOP: return count < 2 ? 0 : 2 * count;
    case TINYGLTF_MODE_LINE_STRIP: return count < 2 ? 0 : 2 * (count - 1);
    case TINYGLTF_MODE_TRIANGLES: return count - count % 3;
    default: return count < 3 ? 0 : 3 * (count - 2);
    }
}

size_t Primitive::elementAt(size_t corner) const {
    const size_t triangle = corner / 3;
    switch (mode_) {
    case TINYGLTF_MODE_LINE_LOOP:
    case TINYGLTF_MODE_LINE_STRIP: return (corner + 1) / 2 % elementCount();
    // Every other triangle of a strip swaps two corners, so that all face the same way.
    case TINYGLTF_MODE_TRIANGLE_STRIP:
        return triangle + std::array{size_t{0}, 1 + triangle % 2, 2 - triangle % 2}[corner % 3];
    case TINYGLTF_MODE_TRIANGLE_FAN: return corner % 3 == 2 ? 0 : triangle + 1 + corner % 3;
    default: return corner;
    }
}

void Primitive::addVertex(uint32_t index, Mesh& mesh, DefectLog& defects) const {
    const AttributeValidator validator{defects, "vertex", index};
    const auto readUv = [&](const std::optional<Attribute>& set) {
        return set ? validator.sanitizeUv((*set)[index]) : vec2(0);
    };
    Vertex vertex{.position = positions_[index], .uv = readUv(uvs_)};
    if (normals_)
        vertex.normal = validator.sanitizeNormal((*normals_)[index]);
    if (tangents_)
        vertex.tangent = validator.sanitizeTangent((*tangents_)[index]);
    if (!bindData_.isEmpty())
        bindData_.addVertex(index, mesh, defects);
    validator.validatePosition(vertex.position);
    mesh.vertices.push_back(vertex);
    if (colors_) {
        const vec4 color = (*colors_)[index];
        validator.validateColor(color);
        mesh.colors.push_back(clampColor(color));
    }
    if (needsSecondUvs_)
        mesh.secondUvs.push_back(readUv(secondUvs_));
}

Mesh Primitive::toMesh(const Material& material, DefectLog& defects) const {
    Mesh mesh{.indices = std::vector<uint32_t>(cornerCount()), .topology = topology()};
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const size_t element = elementAt(corner);
        mesh.indices[corner] = indices_ ? indices_->indexAt(element) : static_cast<uint32_t>(element);
    }
    removeInvalidPrimitives(mesh, [&](uint32_t index) {
        if (index >= positions_.size())
            defects.add("the index {} is out of range for {} vertices, so the primitive is skipped", index,
                        positions_.size());
        return index < positions_.size();
    });
    // Many primitives can share one large array of vertices, and each would otherwise hold a copy of it all.
    const std::vector<uint32_t> used = compactIndices(mesh.indices, positions_.size());
    mesh.vertices.reserve(used.size());
    for (const uint32_t index : used)
        addVertex(index, mesh, defects);
    if (removeInvalidPrimitives(mesh, [&](uint32_t index) { return isFinite(mesh.vertices[index].position); }))
        gatherVertices(mesh, compactIndices(mesh.indices, mesh.vertices.size()));

    if (!normals_ && mesh.topology == Mesh::Topology::Triangles)
        flattenNormals(mesh);
    else
        repairNormals(mesh);

    if (tangents_)
        repairTangents(mesh, material);
    else
        supplyTangents(mesh, material);
    if (!mesh.bindVertices.empty())
        applyRestPose(mesh, material);
    return mesh;
}

void Primitive::applyRestPose(Mesh& mesh, const Material& material) const {
    mesh.hasFlatNormals = !normals_ && mesh.topology == Mesh::Topology::Triangles;
    if (mesh.hasFlatNormals)
        separateCorners(mesh);
    for (size_t i = 0; i < mesh.vertices.size(); ++i)
        mesh.bindVertices[i].vertex = mesh.vertices[i];
    mesh.vertices = deformVertices(
        mesh, {{pose_.joints.begin(), pose_.joints.end()}, {pose_.morphWeights.begin(), pose_.morphWeights.end()}});
    repairTangents(mesh, material);
}

} // namespace myriad::gltf
