#include "shapes.h"

#include "parity/inputs.h"

#include <myriad/scene/mesh_tools.h>

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {

Mesh createBumpySphere(uint32_t ringCount, double bumpHeight) {
    Mesh mesh;
    const uint32_t stride = 2 * ringCount + 1;
    for (uint32_t ring = 0; ring <= ringCount; ++ring) {
        for (uint32_t i = 0; i < stride; ++i) {
            const double polar = kPi * ring / ringCount;
            const double azimuth = kPi * (i % (stride - 1)) / ringCount;
            const double sine = ring % ringCount == 0 ? 0 : std::sin(polar);
            const dvec3 unit = dvec3(std::cos(azimuth) * sine, std::cos(polar), std::sin(azimuth) * sine) + 0.0;
            const double radius = 1 + bumpHeight * std::sin(9 * unit.x) * std::sin(7 * unit.y) * std::cos(8 * unit.z);
            mesh.vertices.push_back({.position = radius * unit, .uv = dvec2(i, ring) / static_cast<double>(ringCount)});
            const uint32_t corner = ring * stride + i;
            if (i + 1 < stride && ring > 0 && ring < ringCount)
                mesh.indices.insert(mesh.indices.end(),
                                    {corner, corner + 1, corner + stride, corner + 1, corner, corner + 1 - stride});
        }
    }
    smoothNormals(mesh);
    supplyTangents(mesh, {});
    return mesh;
}

Scene createCourtyard() {
    Scene scene{.images = {ByteImage({4, 4})}, .directionalLights = {{.direction = {1, -2, -1}}}};
    for (size_t i = 0; i < scene.images[0].pixels.size(); ++i)
        scene.images[0].pixels[i] = {255, 15 * i, 100, i % 3 == 0 ? 0 : 255};
    parity::addQuad(scene, {-30, 0, 30}, {60, 0, 0}, {0, 0, -60}, {.baseColorMap = Map()});
    parity::addQuad(scene, {-9, 0, 2}, {8, 0, 0}, {0, 7, 0}, {.doubleSided = true});
    parity::addQuad(scene, {1, 0, 2}, {8, 0, 0}, {0, 7, 0}, {.alphaCutoff = 0.5F, .baseColorMap = Map()});
    parity::Rng rng(3);
    const auto addSpheres = [&](uint32_t ringCount, uint32_t instanceCount, double size) {
        scene.meshes.push_back(createBumpySphere(ringCount, 0.05));
        scene.meshes.back().material = static_cast<uint32_t>(scene.materials.size());
        scene.materials.push_back({.baseColor = dvec4(rng.within({dvec3(0.2), dvec3(1)}), 1), .roughness = 0.6F});
        for (uint32_t i = 0; i < instanceCount; ++i) {
            const dmat4 moved = glm::translate(dmat4(1), rng.within({{-12, 0.3, -14}, {12, 4, 0}}));
            const dvec3 scale = size * rng.within({dvec3(0.5), dvec3(1)}) * dvec3(i % 3 == 1 ? -1 : 1, 1, 1);
            scene.instances.push_back({static_cast<uint32_t>(scene.meshes.size() - 1),
                                       glm::scale(glm::rotate(moved, rng.between(0, 7), rng.direction()), scale)});
        }
    };
    addSpheres(40, 3, 2);
    addSpheres(8, 300, 0.3);
    for (int i = 0; i < 40; ++i)
        addSpheres(5, 2, 0.5);
    return scene;
}

} // namespace myriad::test
