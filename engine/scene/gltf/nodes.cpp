#include <myriad/scene/gltf/nodes.h>

#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/transforms.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <utility>

namespace myriad::gltf {
namespace {

constexpr int kNoParent = -1;

dmat4 readTransform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16)
        return glm::dmat4x3(glm::make_mat4(node.matrix.data()));
    if (!node.matrix.empty())
        throw Error("a node's matrix has {} numbers instead of 16", node.matrix.size());
    return composeTransform(vectorOr(node.translation, dvec3(0), "a node's translation"),
                            vectorOr(node.rotation, dvec4(0, 0, 0, 1), "a node's rotation"),
                            vectorOr(node.scale, dvec3(1), "a node's scale"));
}

/// Appends the node's morph weights to `restValues`.
Node convertNode(const tinygltf::Model& model, const tinygltf::Node& source, std::vector<double>& restValues) {
    Node node{.name = source.name,
              .parentFromNode = readTransform(source),
              .isVisible = Fields(source.extensions, kNodeVisibilityExtension).flag("visible", true),
              .firstWeightValue = static_cast<uint32_t>(restValues.size())};
    if (source.mesh < 0)
        return node;
    // Every primitive of a mesh has the same number of targets.
    const tinygltf::Mesh& mesh = model.meshes[source.mesh];
    node.weightCount = mesh.primitives.empty() ? 0 : static_cast<uint32_t>(mesh.primitives.front().targets.size());
    requireAtMost(kMaxMorphVertices, restValues.size() + node.weightCount, "morph weights");
    const std::vector<double>& weights = source.weights.empty() ? mesh.weights : source.weights;
    for (size_t i = 0; i < node.weightCount; ++i)
        restValues.push_back(i < weights.size() ? weights[i] : 0);
    return node;
}

std::vector<int> findParents(const std::vector<tinygltf::Node>& nodes) {
    std::vector<int> parents(nodes.size(), kNoParent);
    for (int parent = 0; parent < std::ssize(nodes); ++parent)
        for (const int child : nodes[parent].children)
            if (std::exchange(itemAt(parents, child, "node"), parent) != kNoParent)
                throw Error("node {} has two parents or is part of a cycle", child);
    return parents;
}

/// Traverses breadth first from the roots, which never visits the nodes of a cycle.
std::vector<int> orderParentsFirst(const std::vector<tinygltf::Node>& nodes, const std::vector<int>& parents) {
    std::vector<int> order;
    for (int node = 0; node < std::ssize(nodes); ++node)
        if (parents[node] == kNoParent)
            order.push_back(node);
    for (size_t next = 0, depth = 0, levelEnd = 0; next < order.size(); ++next) {
        if (next == levelEnd) {
            requireAtMost(kMaxNodeDepth, ++depth, "levels of nodes");
            levelEnd = order.size();
        }
        const std::vector<int>& children = nodes[order[next]].children;
        order.insert(order.end(), children.begin(), children.end());
    }
    if (order.size() < nodes.size())
        throw Error("the nodes form a cycle");
    return order;
}

} // namespace

Hierarchy addNodes(const Document& document, std::optional<uint32_t> scene, Rig& rig, SceneIndices& indices) {
    const tinygltf::Model& model = document.model;
    const bool hasScene = !model.scenes.empty() || model.defaultScene >= 0 || scene > 0;
    std::vector<uint8_t> isShown(model.nodes.size(), !hasScene);
    if (hasScene)
        for (const int root : itemAt(model.scenes, scene.value_or(std::max(model.defaultScene, 0)), "scene").nodes)
            itemAt(isShown, root, "node") = true;

    Hierarchy hierarchy;
    std::vector<bool> isVisible(model.nodes.size());
    indices.nodes.resize(model.nodes.size());
    rig.nodes.reserve(model.nodes.size());
    const std::vector<int> parents = findParents(model.nodes);
    for (const int index : orderParentsFirst(model.nodes, parents)) {
        indices.nodes[index] = static_cast<uint32_t>(rig.nodes.size());
        Node& node = rig.nodes.emplace_back(convertNode(model, model.nodes[index], rig.restValues));
        dmat4& worldFromNode = hierarchy.worldFromNodes.emplace_back(node.parentFromNode);
        isVisible[index] = node.isVisible;
        if (const int parent = parents[index]; parent != kNoParent) {
            node.parent = indices.nodes[parent];
            worldFromNode = multiplyAffine(hierarchy.worldFromNodes[node.parent], worldFromNode);
            isShown[index] |= isShown[parent];
            isVisible[index] = node.isVisible && isVisible[parent];
        }
        if (!fitsFloats(worldFromNode))
            throw Error("the transform of node {} is too large", index);
    }

    for (size_t i = 0; i < model.nodes.size(); ++i)
        if (const uint32_t index = indices.nodes[i]; isShown[i])
            hierarchy.shown.push_back({&model.nodes[i], index, hierarchy.worldFromNodes[index], isVisible[i]});
    return hierarchy;
}

} // namespace myriad::gltf
