#include "cases/scenes.h"

#include "parity/inputs.h"

#include <glm/ext/matrix_transform.hpp>

namespace myriad::app {
namespace {

constexpr vec3 kWarmWhite(1, 0.7, 0.4);

Material createMaterial(float albedo, float roughness = 1) {
    return {.baseColor = vec4(vec3(albedo), 1), .roughness = roughness, .doubleSided = true};
}

void addFloor(Scene& scene, const Material& material) {
    parity::addQuad(scene, {-20, 0, 20}, {40, 0, 0}, {0, 0, -40}, material);
}

void setCamera(Scene& scene, const dvec3& eye, const dvec3& target, double fovDegrees = 60) {
    scene.cameras = {Camera{.eye = eye, .fovDegrees = fovDegrees}};
    scene.cameras[0].lookAt(target);
}

/// Adds `count` copies of `light`, evenly spaced from its position to `end`.
void addLightRow(Scene& scene, Light light, const dvec3& end, uint32_t count) {
    const dvec3 start = light.position;
    for (uint32_t i = 0; i < count; ++i) {
        light.position = glm::mix(start, end, static_cast<double>(i) / (count - 1));
        scene.lights.push_back(light);
    }
}

} // namespace

void addBox(Scene& scene, const Bounds& box, const Material& material) {
    Scene faces;
    const vec3 size = box.size();
    const mat3 edges(size.x, 0, 0, 0, size.y, 0, 0, 0, size.z);
    for (int axis = 0; axis < 3; ++axis) {
        parity::addQuad(faces, dvec3(0), edges[(axis + 2) % 3], edges[(axis + 1) % 3]);
        parity::addQuad(faces, edges[axis], edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
    }
    Mesh mesh{.material = static_cast<uint32_t>(scene.materials.size())};
    for (const Instance& face : faces.instances) {
        for (const uint32_t index : faces.meshes[face.mesh].indices)
            mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()) + index);
        for (Vertex vertex : faces.meshes[face.mesh].vertices) {
            vertex.position += vec3(face.worldFromMesh[3]);
            mesh.vertices.push_back(vertex);
        }
    }
    scene.instances.push_back(
        {.mesh = static_cast<uint32_t>(scene.meshes.size()), .worldFromMesh = glm::translate(dmat4(1), box.min)});
    scene.meshes.push_back(std::move(mesh));
    scene.materials.push_back(material);
}

Scene createTwoRooms(uint32_t hiddenCount, float hiddenIntensity) {
    Scene scene{.lights = {{.position = {-3, 2.5, 0}, .intensity = 20.0F * kWarmWhite, .range = 12}}};
    addBox(scene, {{-5, 0, -2.5}, {5, 3, 2.5}}, createMaterial(0.8F));
    addBox(scene, {{-0.1, -0.1, -2.6}, {0.1, 3.1, 2.6}}, createMaterial(0.8F));
    parity::Rng rng(1);
    for (uint32_t i = 0; i < hiddenCount; ++i)
        scene.lights.push_back(
            {rng.within({{0.4, 2.3, -2.2}, {4.8, 2.8, 2.2}}), hiddenIntensity * vec3(0.4, 0.7, 1), 12});
    setCamera(scene, {-4.7, 1.6, 2.2}, {0, 1, -1}, 70);
    return scene;
}

Scene createHall() {
    Scene scene;
    addFloor(scene, createMaterial(0.2F, 0.15F));
    for (int x = -19; x <= 19; x += 2)
        addLightRow(scene, {.position = {x, 4, -19}, .intensity = vec3(20)}, {x, 4, 19}, 20);
    setCamera(scene, {0, 1.7, 15}, {0, 0, 5});
    return scene;
}

Scene createDimCluster(uint32_t count) {
    Scene scene;
    Material matte = createMaterial(0.8F);
    matte.specular = 0;
    addFloor(scene, matte);
    parity::Rng rng(2);
    for (uint32_t i = 0; i < count; ++i)
        scene.lights.push_back(
            {rng.within({{-0.1, 2.9, -0.1}, {0.1, 3.1, 0.1}}), vec3(100 / static_cast<float>(count))});
    setCamera(scene, {0, 12, 0.5}, dvec3(0), 40);
    return scene;
}

Scene createLedRoom() {
    constexpr std::array kColors{vec3(1, 0.2, 0.1), vec3(0.1, 0.3, 1), vec3(0.2, 1, 0.2), vec3(1, 0.8, 0.5),
                                 vec3(1, 0.1, 1)};
    Scene scene;
    addBox(scene, {{-6, 0, -6}, {6, 3, 6}}, createMaterial(0.8F));
    size_t stripCount = 0;
    const auto addStrip = [&](const dvec3& start, const dvec3& end) {
        addLightRow(scene, {start, 0.01F * kColors[stripCount++ % kColors.size()], 3}, end, 10'000);
    };
    for (const double y : {0.1, 2.9}) {
        for (const double x : {-5.9, 5.9})
            addStrip({x, y, -5.9}, {x, y, 5.9});
        for (const double z : {-5.9, 5.9})
            addStrip({-5.9, y, z}, {5.9, y, z});
    }
    for (const double z : {-2.0, 2.0})
        addStrip({-5.9, 2.9, z}, {5.9, 2.9, z});
    setCamera(scene, {-4, 1.6, 4}, {3, 1.4, -3});
    return scene;
}

Scene createSparkYard() {
    Scene scene;
    const Material stone = createMaterial(0.7F);
    addFloor(scene, stone);
    addBox(scene, {{-20, 0, -10.15}, {20, 6, -9.85}}, stone);
    for (const double x : {-6, -2, 2, 6})
        for (const double z : {-6, -2, 2})
            addBox(scene, {{x - 0.3, 0, z - 0.3}, {x + 0.3, 4, z + 0.3}}, stone);
    parity::Rng rng(3);
    for (int i = 0; i < 20; ++i)
        scene.lights.push_back({rng.within({{-14, 1, -8}, {14, 3, 5}}), 5.0F * vec3(0.3, 0.6, 1), 6});
    for (int i = 0; i < 20'000; ++i) {
        dvec3 position(0, 1.5, 0);
        for (int term = 0; term < 3; ++term) // The sum is nearly normal, with a standard deviation of 0.5.
            position += rng.within({dvec3(-0.5), dvec3(0.5)});
        scene.lights.push_back({position, 0.005F * vec3(1, 0.4, 0.1), 8});
    }
    setCamera(scene, {0, 2, 9}, {0, 1, 0});
    return scene;
}

Scene createMaskedCubes(uint32_t count) {
    Scene scene;
    parity::Rng rng(4);
    for (glm::u8vec4& texel : scene.images.emplace_back(uvec2(64), glm::u8vec4(255)).pixels)
        texel.a = rng.between(0, 1) < 0.6 ? 255 : 0;
    addBox(scene, {dvec3(0), dvec3(1)}, {.alphaCutoff = 0.5F, .doubleSided = true, .baseColorMap = Map()});
    const auto rowLength = static_cast<uint32_t>(std::ceil(std::sqrt(count)));
    for (uint32_t i = 1; i < count; ++i) {
        const uvec3 cell(i % rowLength, 0, i / rowLength);
        scene.instances.push_back({.worldFromMesh = glm::translate(dmat4(1), 2.0 * dvec3(cell))});
    }
    setCamera(scene, dvec3(1, 1.2, 3.2) * static_cast<double>(rowLength), dvec3(rowLength, 0, rowLength));
    return scene;
}

Scene addLamps(Scene building) {
    building.lights.clear();
    for (const double y : {2.4, 6.7})
        for (const double z : {-4.2, 3.6})
            addLightRow(building, {{-10.5, y, z}, 3.0F * vec3(1, 0.62, 0.3)}, {9.5, y, z}, 20);
    for (const double y : {0.15, 4.45})
        for (const double z : {-1.25, 0.65})
            addLightRow(building, {{-10.5, y, z}, 3.0F * vec3(1, 0.75, 0.45), 0, {0, 1, 0}, 0, 40}, {9.5, y, z}, 20);
    for (const dvec2 yz : {dvec2(3.81, -1), dvec2(3.6, -0.3), dvec2(3.81, 0.4)})
        addLightRow(building, {{-9, yz}, 0.3F * vec3(1, 0.55, 0.22)}, {8.4, yz}, 30);
    setCamera(building, {-8.5, 1.7, -0.3}, {10, 3, -0.3});
    return building;
}

Scene createStairwell() {
    constexpr int kStepCount = 15;
    constexpr double kRise = 0.18;
    constexpr double kTread = 0.28;
    constexpr double kTop = kStepCount * kRise;
    const Material wood{.baseColor = {0.5, 0.3, 0.15, 1}, .roughness = 0.45F};
    const Material iron = createMaterial(0.1F, 0.5F);
    Scene scene;
    addBox(scene, {{-3, 0, -3}, {4, 5.5, 4}}, createMaterial(0.75F));
    const auto addBaluster = [&](const dvec3& foot) { addBox(scene, {foot, foot + dvec3(0.016, 0.9, 0.016)}, iron); };
    for (int step = 0; step < kStepCount; ++step) {
        const dvec3 corner(-2 + step * kTread, (step + 1) * kRise, -1.8);
        addBox(scene, {corner - dvec3(0, 0.05, 1.2), corner + dvec3(kTread + 0.03, 0, 0)}, wood);
        addBaluster(corner + dvec3(0.05, 0, -0.05));
        addBaluster(corner + dvec3(0.19, 0, -0.05));
        addBox(scene, {corner + dvec3(0, 0.9, -0.07), corner + dvec3(kTread, 0.94, -0.02)}, wood);
    }
    addBox(scene, {{2.2, kTop - 0.15, -3}, {4, kTop, 4}}, wood);
    for (int i = 0; i < 52; ++i)
        addBaluster({2.25, kTop, -1.75 + 0.11 * i});
    addBox(scene, {{2.23, kTop + 0.9, -1.8}, {2.29, kTop + 0.94, 4}}, wood);

    for (int i = 0; i < 8; ++i)
        scene.lights.push_back(
            {{0.4 * std::cos(kPi * i / 4), 3.6, 0.5 + 0.4 * std::sin(kPi * i / 4)}, 2.0F * kWarmWhite});
    addLightRow(scene, {{3.8, 4.4, -2}, vec3(5)}, {3.8, 4.4, 3}, 3);
    scene.lights.push_back({{-2.6, 1.2, 1}, 8.0F * kWarmWhite});
    setCamera(scene, {-2.3, 1.6, 3.5}, {1, 2, -2.5}, 70);
    return scene;
}

Scene createOffice() {
    Scene scene;
    addBox(scene, {{-9, -0.1, -12}, {9, 3, 6}}, createMaterial(0.8F));
    addBox(scene, {{-9, -0.1, -12}, {9, 0, 6}}, createMaterial(0.25F, 0.22F));
    for (const double x : {-6.0, -3.0, 0.5}) {
        for (const double z : {-9.0, -6.0, -3.0, 0.0}) {
            addBox(scene, {{x, 0.72, z}, {x + 1.6, 0.75, z + 0.8}}, createMaterial(0.6F, 0.4F));
            addBox(scene, {{x + 0.5, 0.85, z + 0.1}, {x + 1.1, 1.2, z + 0.13}}, createMaterial(0.05F, 0.3F));
            for (const dvec3 leg : {dvec3(0), dvec3(1.56, 0, 0), dvec3(0, 0, 0.76), dvec3(1.56, 0, 0.76)})
                addBox(scene, {leg + dvec3(x, 0, z), leg + dvec3(x + 0.04, 0.72, z + 0.04)}, createMaterial(0.3F));
        }
    }
    for (int slat = 0; slat < 50; ++slat)
        addBox(scene, {{3, 0, -0.12 * slat}, {3.08, 3, 0.04 - 0.12 * slat}}, {.baseColor = {0.6, 0.4, 0.2, 1}});
    parity::addQuad(scene, {-7, 0, -4}, {5, 0, 0}, {0, 3, 0},
                    {.baseColor = {0.6, 0.8, 0.9, 0.3}, .roughness = 0.3F, .doubleSided = true, .blended = true});
    for (int row = 0; row < 14; ++row) {
        const double x = -8.1 + 1.25 * row;
        addLightRow(scene, {{x, 2.95, -11}, vec3(4, 3.8, 3.4), 0, {0, -1, 0}, 35, 70}, {x, 2.95, 5}, 14);
    }
    addLightRow(scene, {{4.5, 1.5, -5}, 6.0F * kWarmWhite}, {4.5, 1.5, -1}, 2);
    setCamera(scene, {-1, 1.65, 4.5}, {0, 0.8, -4});
    return scene;
}

} // namespace myriad::app
