#include <myriad/scene/properties.h>

#include <myriad/scene/transforms.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace myriad {
namespace {

constexpr double kMaxFactor = 1e30;

float clampScalar(double value, double low, double high) {
    return static_cast<float>(std::clamp(value, low, high));
}

/// `values` are a color and its factor.
vec3 computeScaledColor(const double* values) {
    return glm::min(glm::max(glm::make_vec3(values), 0.0) * std::max(values[3], 0.0), kMaxFactor);
}

void applyProperty(Material& material, const PropertyBinding& binding, const double* values) {
    const float fraction = clampScalar(values[0], 0, 1);
    const float magnitude = clampScalar(values[0], 0, kMaxFactor);
    const auto getColor = [&](double high) { return glm::clamp(glm::make_vec3(values), 0.0, high); };
    switch (binding.property) {
    case Property::BaseColor: material.baseColor = glm::clamp(glm::make_vec4(values), 0.0, 1.0); break;
    case Property::Emission: material.emissive = computeScaledColor(values); break;
    case Property::Metallic: material.metallic = fraction; break;
    case Property::Roughness: material.roughness = fraction; break;
    case Property::NormalScale: material.normalScale = clampScalar(values[0], -kMaxFactor, kMaxFactor); break;
    case Property::OcclusionStrength: material.occlusionStrength = fraction; break;
    case Property::AlphaCutoff: material.alphaCutoff = clampScalar(values[0], 0, 2); break;
    case Property::Ior: material.ior = values[0] == 0 ? 0 : std::max(magnitude, 1.0F); break;
    case Property::Specular: material.specular = fraction; break;
    case Property::SpecularColor: material.specularColor = getColor(kMaxFactor); break;
    case Property::Transmission: material.transmission = fraction; break;
    case Property::Thickness: material.thickness = magnitude; break;
    case Property::AttenuationColor: material.attenuationColor = getColor(1); break;
    case Property::AttenuationDistance:
        material.attenuationDistance = magnitude > 0 ? magnitude : Material().attenuationDistance;
        break;
    case Property::DiffuseTransmission: material.diffuseTransmission = fraction; break;
    case Property::DiffuseTransmissionColor: material.diffuseTransmissionColor = getColor(1); break;
    case Property::MapTransform:
        if (std::optional<Map>& map = material.*kMaterialMaps.at(binding.map))
            map->transform = composeUvTransform(glm::make_vec2(values), values[2], glm::make_vec2(values + 3));
        break;
    default: break;
    }
}

void applyProperty(Light& light, const PropertyBinding& binding, const double* values) {
    if (binding.property == Property::LightIntensity) {
        light.intensity = computeScaledColor(values);
    } else if (binding.property == Property::LightRange) {
        light.range = clampScalar(values[0], 0, kMaxFactor);
    } else if (binding.property == Property::SpotCone) {
        light.outerDegrees = clampScalar(glm::degrees(values[1]), 0, 90);
        light.innerDegrees = clampScalar(glm::degrees(values[0]), 0, light.outerDegrees);
    }
}

void applyProperty(Camera& camera, const PropertyBinding& binding, const double* values) {
    if (binding.property == Property::FieldOfView) {
        camera.fovDegrees = std::clamp(glm::degrees(values[0]), 0.01, 179.0);
    } else if (binding.property == Property::OrthoHalfHeight) {
        camera.orthoHeight = std::max(2 * std::abs(values[0]), 1e-9);
    } else if (binding.property == Property::ClipPlanes) {
        camera.nearDistance = std::max(values[0], 0.0);
        camera.farDistance = values[1] > camera.nearDistance ? values[1] : Camera().farDistance;
    }
}

template <class T>
T applyBindings(T target, std::span<const PropertyBinding> bindings, std::span<const double> values) {
    for (const PropertyBinding& binding : bindings)
        applyProperty(target, binding, &values[binding.firstValue]);
    return target;
}

} // namespace

Material applyProperties(Material material, uint32_t index, const Rig& rig, std::span<const double> values) {
    return applyBindings(material, findBindings(rig.materialBindings, index), values);
}

Light applyProperties(Light light, uint32_t index, const Rig& rig, std::span<const double> values) {
    return applyBindings(light, findBindings(rig.lightBindings, index), values);
}

Camera applyProperties(Camera camera, uint32_t index, const Rig& rig, std::span<const double> values) {
    return applyBindings(camera, findBindings(rig.cameraBindings, index), values);
}

std::span<const PropertyBinding> findBindings(std::span<const PropertyBinding> bindings, uint32_t index) {
    return std::ranges::equal_range(bindings, index, {}, &PropertyBinding::index);
}

} // namespace myriad
