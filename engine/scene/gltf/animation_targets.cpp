#include <myriad/scene/gltf/animation_targets.h>

#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/transforms.h>
#include <myriad/scene/triangle.h>

#include <charconv>

namespace myriad::gltf {
namespace {

struct PropertyPart {
    std::string path; ///< Relative to the material, the light or the camera.
    std::vector<double> defaults;
};

struct PropertySource {
    Property property;
    std::vector<PropertyPart> parts;
    uint32_t map = 0;
};

std::vector<PropertySource> listProperties() {
    const auto inExtension = [](const char* extension, const char* name) {
        return fmt::format("extensions/{}/{}", extension, name);
    };
    const auto inPbr = [](const char* name) { return fmt::format("pbrMetallicRoughness/{}", name); };
    using enum Property;
    std::vector<PropertySource> sources{
        {BaseColor, {{inPbr("baseColorFactor"), {1, 1, 1, 1}}}},
        {Emission, {{"emissiveFactor", {0, 0, 0}}, {inExtension(kEmissiveStrengthExtension, "emissiveStrength"), {1}}}},
        {Metallic, {{inPbr("metallicFactor"), {1}}}},
        {Roughness, {{inPbr("roughnessFactor"), {1}}}},
        {NormalScale, {{"normalTexture/scale", {1}}}},
        {OcclusionStrength, {{"occlusionTexture/strength", {1}}}},
        {AlphaCutoff, {{"alphaCutoff", {0.5}}}},
        {Ior, {{inExtension(kIorExtension, "ior"), {1.5}}}},
        {Specular, {{inExtension(kSpecularExtension, "specularFactor"), {1}}}},
        {SpecularColor, {{inExtension(kSpecularExtension, "specularColorFactor"), {1, 1, 1}}}},
        {Transmission, {{inExtension(kTransmissionExtension, "transmissionFactor"), {0}}}},
        {Thickness, {{inExtension(kVolumeExtension, "thicknessFactor"), {0}}}},
        {AttenuationColor, {{inExtension(kVolumeExtension, "attenuationColor"), {1, 1, 1}}}},
        {AttenuationDistance, {{inExtension(kVolumeExtension, "attenuationDistance"), {0}}}},
        {DiffuseTransmission, {{inExtension(kDiffuseTransmissionExtension, "diffuseTransmissionFactor"), {0}}}},
        {DiffuseTransmissionColor,
         {{inExtension(kDiffuseTransmissionExtension, "diffuseTransmissionColorFactor"), {1, 1, 1}}}},
        {LightIntensity, {{"color", {1, 1, 1}}, {"intensity", {1}}}},
        {LightRange, {{"range", {0}}}},
        {SpotCone, {{"spot/innerConeAngle", {0}}, {"spot/outerConeAngle", {kPi / 4}}}},
        {FieldOfView, {{"perspective/yfov", {1}}}},
        {OrthoHalfHeight, {{"orthographic/ymag", {1}}}},
        {ClipPlanes, {{"perspective/znear", {0}}, {"perspective/zfar", {0}}}},
        {ClipPlanes, {{"orthographic/znear", {0}}, {"orthographic/zfar", {0}}}}};
    const std::array<std::string, kMaterialMaps.size()> textures{
        inPbr("baseColorTexture"),
        inPbr("metallicRoughnessTexture"),
        "normalTexture",
        "occlusionTexture",
        "emissiveTexture",
        inExtension(kSpecularExtension, "specularTexture"),
        inExtension(kSpecularExtension, "specularColorTexture"),
        inExtension(kTransmissionExtension, "transmissionTexture"),
        inExtension(kDiffuseTransmissionExtension, "diffuseTransmissionTexture"),
        inExtension(kDiffuseTransmissionExtension, "diffuseTransmissionColorTexture")};
    for (uint32_t map = 0; map < textures.size(); ++map) {
        const std::string prefix = textures[map] + "/" + inExtension(kTextureTransformExtension, "");
        sources.push_back(
            {MapTransform, {{prefix + "offset", {0, 0}}, {prefix + "rotation", {0}}, {prefix + "scale", {1, 1}}}, map});
    }
    return sources;
}

/// If `path` is `prefix`, an index and perhaps more, removes the first two and the slash after them.
std::optional<int> takeIndex(std::string_view& path, std::string_view prefix) {
    if (!path.starts_with(prefix))
        return std::nullopt;
    int index = 0;
    const char* end = path.data() + path.size();
    const auto [next, error] = std::from_chars(path.data() + prefix.size(), end, index);
    if (error != std::errc() || (next != end && *next != '/'))
        return std::nullopt;
    path = {next == end ? end : next + 1, end};
    return index;
}

/// A node that is animated must not have a matrix, but some exporters write one.
std::array<double, kTransformValueCount> readTransformValues(const tinygltf::Node& node, const dmat4& matrix) {
    dvec3 scale = vectorOr(node.scale, dvec3(1), "a node's scale");
    dvec4 rotation = vectorOr(node.rotation, dvec4(0, 0, 0, 1), "a node's rotation");
    if (!node.matrix.empty()) {
        glm::dmat3 axes(matrix);
        const double sign = glm::determinant(axes) < 0 ? -1 : 1;
        for (int axis = 0; axis < 3; ++axis) {
            scale[axis] = sign * glm::length(axes[axis]);
            axes[axis] = tryNormalize(sign * axes[axis]).value_or(glm::dmat3(1)[axis]);
        }
        const glm::dquat quaternion = glm::quat_cast(axes);
        rotation = {quaternion.x, quaternion.y, quaternion.z, quaternion.w};
    }
    return {matrix[3].x, matrix[3].y, matrix[3].z, rotation.x, rotation.y,
            rotation.z,  rotation.w,  scale.x,     scale.y,    scale.z};
}

std::vector<double> readRestValues(const Json& root, const std::string& object, const PropertySource& source) {
    std::vector<double> values;
    for (const auto& [path, defaults] : source.parts) {
        const Json::json_pointer pointer(object + path);
        for (size_t i = 0; i < defaults.size(); ++i)
            values.push_back(root.value(defaults.size() == 1 ? pointer : pointer / i, defaults[i]));
    }
    return values;
}

} // namespace

std::optional<AnimationTarget> AnimationTargets::resolve(const std::string& pointer) {
    std::string_view path = pointer;
    const auto getObject = [&] { return pointer.substr(0, pointer.size() - path.size()); };
    if (const std::optional<int> node = takeIndex(path, "/nodes/"))
        return resolveNode(*node, path);
    if (const std::optional<int> material = takeIndex(path, "/materials/")) {
        if (itemAt(document_.model.materials, *material, "material").alphaMode != "MASK" && path == "alphaCutoff")
            return std::nullopt;
        return resolveProperty(getObject(), path, indices_.materials[*material], rig_.materialBindings);
    }
    if (const std::optional<int> light = takeIndex(path, fmt::format("/extensions/{}/lights/", kLightsExtension))) {
        if (itemAt(document_.model.lights, *light, "light").type != "spot" && path.starts_with("spot/"))
            return std::nullopt;
        return resolveProperty(getObject(), path, std::array{static_cast<uint32_t>(*light)}, rig_.lightBindings);
    }
    if (const std::optional<int> camera = takeIndex(path, "/cameras/")) {
        // The image's size gives the aspect ratio.
        if (!path.starts_with(itemAt(document_.model.cameras, *camera, "camera").type) ||
            indices_.cameras[*camera] == kNoIndex || path.ends_with("/aspectRatio") || path.ends_with("/xmag"))
            return std::nullopt;
        return resolveProperty(getObject(), path, std::array{indices_.cameras[*camera]}, rig_.cameraBindings);
    }
    throw Error("{} cannot be animated", pointer);
}

std::optional<AnimationTarget> AnimationTargets::resolveNode(int index, std::string_view path) {
    Node& node = rig_.nodes[itemAt(indices_.nodes, index, "node")];
    if (path == "translation" || path == "rotation" || path == "scale") {
        if (node.firstTransformValue == kNoIndex)
            node.firstTransformValue =
                appendValues(readTransformValues(document_.model.nodes[index], node.parentFromNode));
        if (path == "rotation")
            return AnimationTarget{node.firstTransformValue + kRotationOffset, 4, true};
        return AnimationTarget{node.firstTransformValue + (path == "scale" ? kScaleOffset : 0), 3};
    }
    if (path == fmt::format("extensions/{}/visible", kNodeVisibilityExtension)) {
        if (node.visibilityValue == kNoIndex)
            node.visibilityValue = appendValues(std::array{node.isVisible ? 1.0 : 0.0});
        return AnimationTarget{node.visibilityValue};
    }
    const std::optional<int> weight = takeIndex(path, "weights/");
    if (path != (weight ? "" : "weights"))
        throw Error("the {} of node {} cannot be animated", path, index);
    if (static_cast<uint32_t>(weight.value_or(0)) >= node.weightCount)
        throw Error("node {} has {} morph targets", index, node.weightCount);
    node.hasAnimatedWeights = true;
    return AnimationTarget{node.firstWeightValue + weight.value_or(0), weight ? 1 : node.weightCount};
}

std::optional<AnimationTarget> AnimationTargets::resolveProperty(const std::string& object, std::string_view path,
                                                                 std::span<const uint32_t> targets,
                                                                 std::vector<PropertyBinding>& bindings) {
    static const std::vector<PropertySource> kSources = listProperties();
    for (const PropertySource& source : kSources) {
        for (uint32_t offset = 0; const PropertyPart& part : source.parts) {
            const auto width = static_cast<uint32_t>(part.defaults.size());
            if (part.path != path) {
                offset += width;
                continue;
            }
            const std::string key = object + source.parts.front().path;
            if (!firstValues_.contains(key)) {
                const uint32_t firstValue = appendValues(readRestValues(document_.properties, object, source));
                firstValues_[key] = firstValue;
                for (const uint32_t target : targets)
                    bindings.push_back({target, source.property, firstValue, source.map});
            }
            return AnimationTarget{firstValues_[key] + offset, width};
        }
    }
    throw Error("{}{} cannot be animated", object, path);
}

uint32_t AnimationTargets::appendValues(std::span<const double> values) {
    rig_.restValues.insert(rig_.restValues.end(), values.begin(), values.end());
    return static_cast<uint32_t>(rig_.restValues.size() - values.size());
}

} // namespace myriad::gltf
