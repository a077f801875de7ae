#include <myriad/scene/gltf/references.h>

#include <myriad/scene/gltf/extensions.h>

#include <string_view>
#include <vector>

namespace myriad::gltf {
namespace {

/// Validates the indices that refer to one of the file's arrays.
struct ReferenceValidator {
    std::string_view targetKind;
    size_t targetCount = 0;
    DefectLog defects;

    /// Logs `index` if it is out of range. A negative index is an absent reference.
    bool isDangling(int index, std::string_view ownerKind, size_t ownerIndex) {
        if (index < 0 || static_cast<size_t>(index) < targetCount)
            return false;
        defects.add("{} {}: there is no {} {} (the file has {}), so the reference is ignored", ownerKind, ownerIndex,
                    targetKind, index, targetCount);
        return true;
    }

    void clearIfDangling(int& index, std::string_view ownerKind, size_t ownerIndex) {
        if (isDangling(index, ownerKind, ownerIndex))
            index = -1;
    }

    void eraseDangling(std::vector<int>& indices, std::string_view ownerKind, size_t ownerIndex) {
        std::erase_if(indices, [&](int index) { return isDangling(index, ownerKind, ownerIndex); });
    }
};

} // namespace

DefectLog removeDanglingReferences(Document& document) {
    tinygltf::Model& model = document.model;
    ReferenceValidator nodes{"node", model.nodes.size()};
    ReferenceValidator meshes{"mesh", model.meshes.size()};
    ReferenceValidator cameras{"camera", model.cameras.size()};
    ReferenceValidator lights{"light", model.lights.size()};
    ReferenceValidator skins{"skin", document.skins.size()};
    ReferenceValidator materials{"material", model.materials.size()};
    ReferenceValidator samplers{"sampler", model.samplers.size()};

    for (size_t i = 0; i < model.scenes.size(); ++i)
        nodes.eraseDangling(model.scenes[i].nodes, "scene", i);
    for (size_t i = 0; i < model.nodes.size(); ++i) {
        tinygltf::Node& node = model.nodes[i];
        nodes.eraseDangling(node.children, "node", i);
        meshes.clearIfDangling(node.mesh, "node", i);
        cameras.clearIfDangling(node.camera, "node", i);
        skins.clearIfDangling(node.skin, "node", i);
        if (lights.isDangling(Fields(node.extensions, kLightsExtension).index("light"), "node", i))
            node.extensions.erase(kLightsExtension);
    }
    for (size_t i = 0; i < model.meshes.size(); ++i)
        for (tinygltf::Primitive& primitive : model.meshes[i].primitives)
            materials.clearIfDangling(primitive.material, "mesh", i);
    for (size_t i = 0; i < model.textures.size(); ++i)
        samplers.clearIfDangling(model.textures[i].sampler, "texture", i);

    for (const ReferenceValidator* validator : {&nodes, &meshes, &cameras, &lights, &skins, &materials, &samplers})
        validator->defects.appendWarnings(document.warnings);
    meshes.defects.merge(nodes.defects, "");
    return meshes.defects;
}

} // namespace myriad::gltf
