#include <myriad/scene/deformation.h>

#include <myriad/scene/transforms.h>
#include <myriad/scene/triangle.h>

#include <glm/gtc/matrix_inverse.hpp>

namespace myriad {
namespace {

Vertex deformVertex(const Mesh& mesh, const BindVertex& bind, const MeshPose& pose) {
    Vertex vertex = bind.vertex;
    for (const MorphOffset& offset : std::span(mesh.morphOffsets).subspan(bind.firstOffset, bind.offsetCount)) {
        const float weight = offset.target < pose.morphWeights.size() ? pose.morphWeights[offset.target] : 0;
        vertex.position += weight * offset.position;
        vertex.normal += weight * offset.normal;
        vertex.tangent += vec4(weight * offset.tangent, 0);
        vertex.uv += weight * offset.uv;
    }
    JointRows rows(bind.influenceCount == 0 ? 1 : 0);
    for (const auto& [joint, weight] : std::span(mesh.influences).subspan(bind.firstInfluence, bind.influenceCount))
        rows += weight * (joint < pose.joints.size() ? pose.joints[joint] : JointRows(1));
    const glm::dmat3 linear = glm::transpose(glm::dmat3(rows));
    vertex.position = vec4(vertex.position, 1) * rows;
    vertex.normal = tryNormalize(dvec3(vertex.normal) * glm::inverse(linear)).value_or(bind.vertex.normal);
    vertex.tangent = vec4(tryNormalize(linear * dvec3(vertex.tangent)).value_or(bind.vertex.tangent), vertex.tangent.w);
    return isFinite(vertex.position) && isFinite(vertex.uv) ? vertex : bind.vertex;
}

} // namespace

std::vector<Vertex> deformVertices(const Mesh& mesh, const MeshPose& pose) {
    std::vector<Vertex> vertices;
    vertices.reserve(mesh.bindVertices.size());
    for (const BindVertex& bind : mesh.bindVertices)
        vertices.push_back(deformVertex(mesh, bind, pose));
    for (size_t first = 0; mesh.hasFlatNormals && first < vertices.size(); first += 3) {
        const std::span<Vertex> corners = std::span(vertices).subspan(first, 3);
        const dvec3 apex = corners[0].position;
        const dvec3 normal = glm::cross(dvec3(corners[1].position) - apex, dvec3(corners[2].position) - apex);
        for (Vertex& corner : corners)
            corner.normal = tryNormalize(normal).value_or(corner.normal);
    }
    return vertices;
}

dmat4 computeJoints(const Skin& skin, std::span<const dmat4> sceneFromNodes, std::vector<JointRows>& joints) {
    const auto getSceneFromBind = [&](size_t i) {
        return multiplyAffine(sceneFromNodes[skin.joints[i]], skin.jointFromBind[i]);
    };
    joints.resize(skin.joints.size());
    dmat4 sceneFromMesh = joints.empty() ? dmat4(1) : getSceneFromBind(0);
    // A flattened joint has no usable inverse, and gives only its position.
    const glm::dmat3 axes(sceneFromMesh);
    const double length =
        std::sqrt(glm::dot(axes[0], axes[0]) + glm::dot(axes[1], axes[1]) + glm::dot(axes[2], axes[2]));
    if (!(std::abs(glm::determinant(axes)) > 1e-4 * length * length * length) || length < 1e-12)
        sceneFromMesh = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, sceneFromMesh[3]};
    const dmat4 meshFromScene = glm::affineInverse(sceneFromMesh);
    for (size_t i = 0; i < joints.size(); ++i)
        joints[i] = JointRows(glm::transpose(multiplyAffine(meshFromScene, getSceneFromBind(i))));
    return sceneFromMesh;
}

} // namespace myriad
