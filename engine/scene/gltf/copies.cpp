#include <myriad/scene/gltf/copies.h>

#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/transforms.h>

namespace myriad::gltf {

Copies::Copies(const Document& document, const tinygltf::Node& node) {
    const Fields attributes = Fields(node.extensions, kInstancingExtension)["attributes"];
    std::optional<size_t> count;
    const auto find = [&](const char* name, int type) -> std::optional<Accessor> {
        if (attributes.index(name) < 0)
            return std::nullopt;
        const Accessor accessor(document, attributes.index(name), type);
        if (count && count != accessor.size())
            throw Error("a node's instances have {} of {} and {} of another attribute", accessor.size(), name, *count);
        count = accessor.size();
        return accessor;
    };
    translations_ = find("TRANSLATION", TINYGLTF_TYPE_VEC3);
    rotations_ = find("ROTATION", TINYGLTF_TYPE_VEC4);
    scales_ = find("SCALE", TINYGLTF_TYPE_VEC3);
    size_ = count.value_or(1);
}

dmat4 Copies::getNodeFromCopy(size_t i) const {
    return composeTransform(translations_ ? translations_->vectorAt(i) : vec4(0),
                            rotations_ ? rotations_->vectorAt(i) : vec4(0, 0, 0, 1),
                            scales_ ? scales_->vectorAt(i) : vec4(1));
}

} // namespace myriad::gltf
