#include "fixture.h"

#include "parity/trace_paths.h"

#include <myriad/scene/mesh_tools.h>

namespace myriad::test {
namespace {

Mesh createSubdividedCube(int subdivisions, bool round) {
    Mesh mesh;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        for (int cell = 0; cell < subdivisions * subdivisions; ++cell) {
            for (const int corner : {0, 1, 3, 0, 3, 2}) {
                ivec3 point(side % 2 == 0 ? subdivisions : -subdivisions);
                point[(axis + 1 + side % 2) % 3] = 2 * (cell % subdivisions + corner % 2) - subdivisions;
                point[(axis + 2 - side % 2) % 3] = 2 * (cell / subdivisions + corner / 2) - subdivisions;
                mesh.indices.push_back(mesh.vertices.size());
                mesh.vertices.push_back({.position = round ? glm::normalize(vec3(point)) : vec3(point)});
            }
        }
    }
    flattenNormals(mesh);
    return mesh;
}

} // namespace

Mesh createCube() {
    return createSubdividedCube(1, false);
}

Mesh createSphere(int subdivisions) {
    return createSubdividedCube(subdivisions, true);
}

void addMesh(Scene& scene, Mesh mesh, const Material& material, const dmat4& worldFromMesh) {
    mesh.material = scene.materials.size();
    scene.materials.push_back(material);
    scene.instances.push_back({static_cast<uint32_t>(scene.meshes.size()), worldFromMesh});
    scene.meshes.push_back(std::move(mesh));
}

Scene transformScene(Scene scene, const dmat4& change) {
    for (Instance& instance : scene.instances)
        instance.worldFromMesh = change * instance.worldFromMesh;
    for (Camera& camera : scene.cameras) {
        camera.eye = change * dvec4(camera.eye, 1);
        camera.forward = change * dvec4(camera.forward, 0);
        camera.up = change * dvec4(camera.up, 0);
    }
    return scene;
}

Material createLambertian(const vec3& albedo) {
    return {.baseColor = {albedo, 1}, .doubleSided = true, .specular = 0};
}

vec3 computeMean(const Image& image) {
    dvec3 sum(0);
    for (const vec4& pixel : image.pixels)
        sum += dvec3(pixel);
    return sum / static_cast<double>(image.pixels.size());
}

Camera createOrthoCamera(double width) {
    return {.eye = {0, 0, 5}, .orthoHeight = width};
}

Image TraceTest::trace(const Scene& scene, const PathShot& shot, const PathTracerDesc& desc, uint32_t samples) {
    return parity::tracePaths(device, scene, shot, desc, samples);
}

} // namespace myriad::test
