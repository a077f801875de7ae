#include <myriad/scene/gltf/lights.h>

#include <myriad/scene/finite.h>
#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/scene_pose.h>

#include <algorithm>

namespace myriad::gltf {
namespace {

/// Returns nothing, and adds a warning, for a light that cannot be used.
std::optional<Light> convertLight(const tinygltf::Light& source, std::vector<std::string>& warnings) {
    Light light{.intensity = vectorOr(source.color, dvec3(1), "a light's color") * source.intensity,
                .range = static_cast<float>(source.range)};
    if (const vec4 both(light.intensity, light.range); !isFinite(both) || glm::any(glm::lessThan(both, vec4(0)))) {
        warnings.emplace_back("lights whose color, intensity or range is negative or too large are skipped");
        return std::nullopt;
    }
    if (source.type == "spot") {
        const double outer = std::clamp(source.spot.outerConeAngle, 0.0, kPi / 2);
        light.outerDegrees = static_cast<float>(glm::degrees(outer));
        light.innerDegrees = static_cast<float>(glm::degrees(std::clamp(source.spot.innerConeAngle, 0.0, outer)));
    } else if (source.type != "point" && source.type != "directional") {
        warnings.push_back(fmt::format("lights of type \"{}\" are left out", source.type));
        return std::nullopt;
    }
    return light;
}

} // namespace

void addLights(const Document& document, std::span<const WorldNode> nodes, Scene& scene) {
    scene.rig.lights.resize(document.model.lights.size());
    for (const WorldNode& node : nodes) {
        const int index = Fields(node.source->extensions, kLightsExtension).index("light");
        const std::optional<Light> converted =
            index < 0 ? std::nullopt : convertLight(itemAt(document.model.lights, index, "light"), scene.warnings);
        if (!converted)
            continue;
        scene.rig.lights[index] = *converted;
        Light light = attachToNode(*converted, node.worldFromNode);
        light.intensity *= static_cast<float>(node.isVisible);
        const bool isDirectional = document.model.lights[index].type == "directional";
        scene.rig.attachments.push_back(
            {isDirectional ? Attachment::Kind::DirectionalLight : Attachment::Kind::Light,
             static_cast<uint32_t>(isDirectional ? scene.directionalLights.size() : scene.lights.size()), node.index,
             static_cast<uint32_t>(index)});
        if (isDirectional)
            scene.directionalLights.push_back({light.direction, light.intensity});
        else
            scene.lights.push_back(light);
    }
}

} // namespace myriad::gltf
