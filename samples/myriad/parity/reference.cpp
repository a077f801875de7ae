#include "parity/reference.h"

#include <algorithm>

namespace myriad::parity {
namespace {

double evaluateWindow(const Light& light, double distance) {
    return std::clamp(1 - std::pow(distance / light.range, 4), 0.0, 1.0);
}

double computeAngleFromAxis(const Light& light, const dvec3& offset) {
    const dvec3 axis = light.direction;
    return std::atan2(glm::length(glm::cross(axis, offset)), glm::dot(axis, offset));
}

double evaluateCone(const Light& light, double angle) {
    if (light.outerDegrees >= 180)
        return 1;
    const double outer = std::cos(glm::radians<double>(light.outerDegrees));
    const double inner = std::cos(glm::radians<double>(light.innerDegrees));
    return std::pow(std::clamp((std::cos(angle) - outer) / std::max(inner - outer, 1e-12), 0.0, 1.0), 2);
}

double computeDistance(const Light& light, const Bounds& box) {
    return glm::distance(light.position, glm::clamp(light.position, box.min, box.max));
}

} // namespace

dvec3 computeIlluminance(const Light& light, const dvec3& point) {
    constexpr double kEmitterRadius = 0.01;
    const double d = glm::distance(light.position, point);
    const double soft = d * d + kEmitterRadius * kEmitterRadius;
    const double falloff = 2 / (soft + d * std::sqrt(soft));
    return dvec3(light.intensity) * falloff * evaluateWindow(light, d) *
           evaluateCone(light, computeAngleFromAxis(light, point - light.position));
}

dvec3 evaluateBrdf(const Material& material, const dvec3& normal, const dvec3& toEye, const dvec3& toLight) {
    const dvec3 half = glm::normalize(toEye + toLight);
    const double alphaSquared = std::pow(material.roughness, 4);
    const double nl = std::abs(glm::dot(normal, toLight));
    const double nv = std::abs(glm::dot(normal, toEye));
    const double nh = glm::dot(normal, half);

    const double distribution = alphaSquared / (kPi * std::pow(nh * nh * (alphaSquared - 1) + 1, 2));
    const double visibility = 0.5 / (nv * std::sqrt(alphaSquared + (1 - alphaSquared) * nl * nl) +
                                     nl * std::sqrt(alphaSquared + (1 - alphaSquared) * nv * nv));
    const dvec3 specular(distribution * visibility);
    const double schlick = std::pow(1 - std::abs(glm::dot(toEye, half)), 5);

    const dvec3 color = material.baseColor;
    const dvec3 metal = specular * (color + (1.0 - color) * schlick);
    const double ior = material.ior;
    const dvec3 f0 = glm::min(std::pow((ior - 1) / (ior + 1), 2) * dvec3(material.specularColor), 1.0);
    const dvec3 fresnel = (f0 + (1.0 - f0) * schlick) * static_cast<double>(material.specular);
    const dvec3 diffuse = color / kPi * (1.0 - material.transmission);
    const dvec3 dielectric = (1 - getMaxComponent(fresnel)) * diffuse + fresnel * specular;
    return glm::mix(dielectric, metal, static_cast<double>(material.metallic));
}

dvec3 computeRadiance(const Scene& scene, const Material& material, const dvec3& point, const dvec3& normal,
                      const dvec3& toEye) {
    dvec3 radiance = material.emissive;
    const auto add = [&](const dvec3& toLight, const dvec3& illuminance) {
        if (const double cosine = glm::dot(normal, toLight); cosine > 0)
            radiance += evaluateBrdf(material, normal, toEye, toLight) * cosine * illuminance;
    };
    for (const Light& light : scene.lights)
        add(glm::normalize(light.position - point), computeIlluminance(light, point));
    for (const DirectionalLight& light : scene.directionalLights)
        add(-glm::normalize(dvec3(light.direction)), light.illuminance);
    return radiance;
}

double computeClearance(const Light& light, const Bounds& cube) {
    const double sphereClearance = computeDistance(light, cube) - light.range;
    if (light.outerDegrees >= 180)
        return sphereClearance;

    // The plane that touches the cone on the cube's side.
    const dvec3 centre = cube.centre() - light.position;
    const dvec3 axis = glm::normalize(dvec3(light.direction));
    const auto outer = glm::radians<double>(light.outerDegrees);
    const dvec3 normal =
        std::cos(outer) * glm::normalize(centre - glm::dot(centre, axis) * axis) - std::sin(outer) * axis;
    const double extent = light.outerDegrees <= 90 ? glm::dot(glm::abs(normal), cube.size()) : cube.diagonal();
    return std::max(sphereClearance, glm::dot(normal, centre) - extent / 2);
}

double computeImportance(const Light& light, const Bounds& cube) {
    const double radius = cube.diagonal() / 2;
    const dvec3 outward = cube.centre() - light.position;
    const double distance = glm::length(outward);
    const double sine = std::min(radius / distance, 1.0);
    const double nearestAngle = sine >= 1 ? 0 : std::max(computeAngleFromAxis(light, outward) - std::asin(sine), 0.0);
    const double illuminance =
        glm::dot(dvec3(light.intensity), dvec3(1)) / (distance * distance + radius * radius / 4) *
        evaluateWindow(light, std::max(distance - radius, 0.0)) * evaluateCone(light, nearestAngle);

    const double halfAngle = std::acos(glm::dot(outward / distance, glm::normalize(cube.centre()))) / 2;
    const double fresnel = 0.04 + 0.96 * std::pow(1 - std::cos(halfAngle), 5);
    return illuminance * (1 + 0.2 * fresnel / (1.003 + sine * sine / 4));
}

} // namespace myriad::parity
