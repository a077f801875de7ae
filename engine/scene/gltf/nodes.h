#pragma once

#include <myriad/scene/gltf/document.h>
#include <myriad/scene/scene.h>

#include <optional>
#include <span>
#include <vector>

namespace myriad::gltf {

/// Maps the indices of the file's objects to those in the Scene.
struct SceneIndices {
    std::vector<uint32_t> nodes;
    std::vector<uint32_t> cameras;                ///< kNoIndex for one that the scene does not show.
    std::vector<std::vector<uint32_t>> materials; ///< A material can have an unlit copy.
};

struct WorldNode {
    const tinygltf::Node* source = nullptr;
    uint32_t index = 0; ///< In the Rig.
    dmat4 worldFromNode{1};
    bool isVisible = true; ///< Whether it and all its ancestors are, by KHR_node_visibility.
};

struct Hierarchy {
    std::vector<WorldNode> shown;      ///< The nodes of one scene, in the file's order.
    std::vector<dmat4> worldFromNodes; ///< For all nodes of the Rig.
};

/// Adds all of the file's nodes to `rig`, and fills SceneIndices::nodes. It shows the chosen scene, else the default
/// one, else the first. A file that has no scenes shows all of its nodes.
Hierarchy addNodes(const Document& document, std::optional<uint32_t> scene, Rig& rig, SceneIndices& indices);

} // namespace myriad::gltf
