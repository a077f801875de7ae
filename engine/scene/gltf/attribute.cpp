#include <myriad/scene/gltf/attribute.h>

#include <algorithm>
#include <string_view>

namespace myriad::gltf {
namespace {

int getAttributeType(std::string_view name, const tinygltf::Accessor& accessor, bool inTarget) {
    if (name.starts_with("TEXCOORD"))
        return TINYGLTF_TYPE_VEC2;
    const bool hasThree = name == "POSITION" || name == "NORMAL" || (name == "TANGENT" && inTarget) ||
                          (name.starts_with("COLOR") && accessor.type == TINYGLTF_TYPE_VEC3);
    return hasThree ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4;
}

Accessor openAccessor(const Document& document, const tinygltf::Primitive& primitive, std::string_view name, int index,
                      bool inTarget) {
    const auto& accessors = document.model.accessors;
    const size_t vertexCount = itemAt(accessors, primitive.attributes.at("POSITION"), "accessor").count;
    const Accessor accessor(document, index, getAttributeType(name, itemAt(accessors, index, "accessor"), inTarget));
    if (accessor.size() != vertexCount)
        throw Error("{}{} has {} elements and POSITION has {}", inTarget ? "a morph target's " : "", name,
                    accessor.size(), vertexCount);
    return accessor;
}

} // namespace

std::optional<Attribute> Attribute::find(const Document& document, const tinygltf::Primitive& primitive,
                                         const std::string& name, std::span<const double> morphWeights) {
    if (!primitive.attributes.contains(name))
        return std::nullopt;
    const int index = primitive.attributes.at(name);
    const Accessor base = openAccessor(document, primitive, name, index, false);
    const bool lacksAlpha = name.starts_with("COLOR") && document.model.accessors[index].type == TINYGLTF_TYPE_VEC3;
    Attribute attribute(base, lacksAlpha ? 1 : 0);
    for (size_t i = 0; i < std::min(morphWeights.size(), primitive.targets.size()); ++i)
        if (const auto offsets = morphWeights[i] == 0 ? std::nullopt : findOffsets(document, primitive, name, i))
            attribute.targets_.push_back({*offsets, static_cast<float>(morphWeights[i])});
    return attribute;
}

std::optional<Accessor> Attribute::findOffsets(const Document& document, const tinygltf::Primitive& primitive,
                                               const std::string& name, size_t target) {
    if (!primitive.attributes.contains(name) || !primitive.targets[target].contains(name))
        return std::nullopt;
    return openAccessor(document, primitive, name, primitive.targets[target].at(name), true);
}

vec4 Attribute::operator[](size_t vertex) const {
    vec4 value = base_.vectorAt(vertex);
    value.w += addedW_;
    for (const Target& target : targets_)
        value += target.offsets.vectorAt(vertex) * target.weight;
    return value;
}

} // namespace myriad::gltf
