#include "parity/inputs.h"

namespace myriad::parity {

uint32_t Rng::word() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U; // Knuth's MMIX.
    return static_cast<uint32_t>(state_ >> 32U);
}

dvec3 Rng::within(const Bounds& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y), between(box.min.z, box.max.z)};
}

dvec3 Rng::direction() {
    const double height = between(-1, 1);
    const double angle = between(0, 2 * kPi);
    return {dvec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - height * height), height};
}

void addQuad(Scene& scene, const dvec3& corner, const vec3& u, const vec3& v, const Material& material) {
    Mesh mesh{.indices = {0, 1, 3, 0, 3, 2}, .material = static_cast<uint32_t>(scene.materials.size())};
    for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)})
        mesh.vertices.push_back({.position = uv.x * u + uv.y * v,
                                 .normal = glm::normalize(glm::cross(u, v)),
                                 .tangent = vec4(glm::normalize(u), 1),
                                 .uv = uv});
    Instance instance{.mesh = static_cast<uint32_t>(scene.meshes.size())};
    instance.worldFromMesh[3] = dvec4(corner, 1);
    scene.instances.push_back(instance);
    scene.meshes.push_back(std::move(mesh));
    scene.materials.push_back(material);
}

Scene createShowroom() {
    Scene scene;
    scene.images.emplace_back(uvec2(2)).pixels = {
        {255, 80, 40, 255}, {40, 255, 80, 0}, {80, 40, 255, 100}, {255, 255, 255, 255}};
    const Map tiles{.transform = glm::mat3x2(2, 1, -1, 2, 0.25, 0)};
    addQuad(scene, {-4, 0, 3}, {8, 0, 0}, {0, 0, -6},
            {.roughness = 0.4F, .ior = 2, .specularColor = {1, 0.6, 0.3}, .specularMap = tiles});
    scene.meshes.back().colors = {{1, 0.3, 0.3, 1}, {0.3, 1, 0.3, 1}, {0.3, 0.3, 1, 1}, vec4(1)};

    const std::vector<Material> panels{
        {.baseColor = {0.3, 0.6, 0.9, 0.5}, .doubleSided = true, .blended = true},
        {.baseColor = {0.9, 0.8, 0.4, 1}, .roughness = 0.3F, .transmission = 0.8F},
        {.blended = true, .baseColorMap = tiles},
        {.roughness = 0.3F, .transmission = 1, .thickness = 1, .attenuationColor = vec3(0.4), .attenuationDistance = 2},
        {.alphaCutoff = 0.5F, .unlit = true, .baseColorMap = tiles},
        {.metallic = 1, .roughness = 0.3F}};
    dvec3 corner(-3.5, 0, -1);
    for (const Material& panel : panels) {
        addQuad(scene, corner, {1.6, 0, -0.2}, {0.1, 3, -0.3}, panel);
        corner += dvec3(1, 0, 0.25);
    }
    scene.cameras.emplace_back(Camera{.eye = {0.2, 1.5, 4}}).lookAt({0, 1, 0});
    return scene;
}

Scene createRibbon() {
    constexpr uint32_t kRowCount = 17;
    Scene scene{.directionalLights = {{.direction = {1, -1.5, -1}}}};
    addQuad(scene, {-9, 0, 9}, {18, 0, 0}, {0, 0, -18});
    scene.cameras.emplace_back(Camera{.eye = {0, 2.5, 3}}).lookAt({0.5, 0.7, 0});
    scene.materials.push_back({.baseColor = {0.8, 0.3, 0.2, 1}, .doubleSided = true});
    scene.instances.push_back({1});
    Mesh& mesh = scene.meshes.emplace_back(Mesh{.material = 1});
    for (uint32_t i = 0; i < 2 * kRowCount; ++i) {
        const vec2 fraction = vec2(uvec2(i % 2, i / 2)) / vec2(1, kRowCount - 1);
        mesh.vertices.push_back({{fraction.x - 0.5F, 2 * fraction.y, 0}, {0, 0, 1}});
        mesh.bindVertices.push_back({mesh.vertices.back(), 2 * i, 2, i, 1});
        mesh.influences.insert(mesh.influences.end(), {{0, 1 - fraction.y}, {1, fraction.y}});
        mesh.morphOffsets.push_back({.position = {(fraction.x - 0.5F) * fraction.y, 0, 0}});
        if (i % 2 == 0 && i > 0)
            mesh.indices.insert(mesh.indices.end(), {i - 2, i - 1, i, i - 1, i + 1, i});
    }
    scene.rig = {
        .nodes = {{.weightCount = 1, .hasAnimatedWeights = true}, {.parent = 0, .firstTransformValue = 1}},
        .skins = {{{0, 1}, {dmat4(1), dmat4(1)}}},
        .attachments = {{.index = 1, .skin = 0}},
        .restValues = {0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1},
        .clips = {{"bend",
                   1,
                   {{0, 1, Interpolation::Linear, false, {0, 1}, {0, 1}},
                    {1 + kRotationOffset, 4, Interpolation::Linear, true, {0, 1}, {0, 0, 0, 1, 0.48, 0.36, 0, 0.8}}}}}};
    return scene;
}

std::vector<Light> createRandomLights(uint32_t count, const Bounds& box, dvec2 ranges, uint32_t seed) {
    Rng rng(seed);
    std::vector<Light> lights;
    for (uint32_t i = 0; i < count; ++i) {
        const double range = ranges.x * std::pow(ranges.y / ranges.x, rng.between(0, 1));
        const auto outer = static_cast<float>(i % 2 == 0 ? 180 : rng.between(5, 175));
        lights.push_back({.position = rng.within(box),
                          .intensity = rng.within({dvec3(0.02), dvec3(0.3)}) * range * range,
                          .range = static_cast<float>(range),
                          .direction = rng.within({dvec3(-1), dvec3(1)}),
                          .innerDegrees = 0.7F * outer,
                          .outerDegrees = outer});
    }
    return lights;
}

} // namespace myriad::parity
