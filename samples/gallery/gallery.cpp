// myriad_gallery [SAMPLES]: builds a scene in code, and path traces it to materials.pfm and bokeh.pfm. It uses only the
// library.
#include <myriad/core/image_file.h>
#include <myriad/scene/mesh_tools.h>
#include <myriad/trace/path_tracer.h>

#include <glm/ext/matrix_transform.hpp>

#include <cstdio>

namespace myriad {
namespace {

/// Tessellates the parametric surface `shape` as a grid over the unit square of UVs.
Mesh tessellateSurface(uvec2 cells, Vertex (*shape)(dvec2 uv)) {
    Mesh mesh;
    for (uint32_t y = 0; y <= cells.y; ++y) {
        for (uint32_t x = 0; x <= cells.x; ++x) {
            const auto self = static_cast<uint32_t>(mesh.vertices.size());
            const uint32_t below = self + cells.x + 1;
            if (x < cells.x && y < cells.y)
                mesh.indices.insert(mesh.indices.end(), {self, below, below + 1, self, below + 1, self + 1});
            mesh.vertices.push_back(shape(dvec2(x, y) / dvec2(cells)));
        }
    }
    generateTangents(mesh);
    return mesh;
}

Vertex evaluatePlane(dvec2 uv) {
    return {.position = {2 * uv.x - 1, 0, 2 * uv.y - 1}, .uv = uv};
}

Vertex evaluateCylinder(dvec2 uv) {
    const double angle = 2 * kPi * glm::fract(uv.x);
    const vec3 outward(-std::sin(angle), 0, -std::cos(angle));
    return {.position = outward + vec3(0, 1 - 2 * uv.y, 0), .normal = outward, .uv = uv};
}

Vertex evaluateSphere(dvec2 uv) {
    const vec3 outward = dvec3(evaluateCylinder(uv).normal) * std::sin(kPi * uv.y) + dvec3(0, std::cos(kPi * uv.y), 0);
    return {.position = outward, .normal = outward, .uv = {2 * uv.x + 0.6, uv.y}};
}

uint32_t addMesh(Scene& scene, Mesh mesh, const Material& material) {
    mesh.material = scene.materials.size();
    scene.materials.push_back(material);
    scene.meshes.push_back(std::move(mesh));
    return scene.meshes.size() - 1;
}

void addInstance(Scene& scene, uint32_t mesh, const dvec3& position, const dvec3& scale) {
    scene.instances.push_back({mesh, glm::scale(glm::translate(dmat4(1), position), scale)});
}

Scene buildGalleryScene() {
    const Mesh ball = tessellateSurface({192, 96}, evaluateSphere);
    const Mesh square = tessellateSurface({1, 1}, evaluatePlane);
    const Pattern tiles{.scale = 60, .colors = {vec3(0.12), vec3(0.55)}};
    const Pattern set{.kind = Pattern::Kind::Mandelbrot, .colors = {vec3(0.01, 0.02, 0.3), vec3(1, 0.75, 0.2)}};
    const Pattern dents{.kind = Pattern::Kind::Noise, .scale = 9, .height = 0.25F};
    const std::vector<Material> balls{
        {.baseColor = {0.95, 0.95, 0.95, 1}, .metallic = 1, .roughness = 0},
        {.roughness = 0.25F,
         .transmission = 1,
         .thickness = 1,
         .attenuationColor = {0.15, 0.7, 0.45},
         .attenuationDistance = 1},
        {.roughness = 0.2F, .baseColorPattern = set},
        {.roughness = 0, .transmission = 1, .thickness = 1},
        {.baseColor = {1, 0.72, 0.3, 1}, .metallic = 1, .roughness = 0.25F, .normalPattern = dents}};

    Scene scene;
    addInstance(scene, addMesh(scene, square, {.roughness = 0.35F, .baseColorPattern = tiles}), dvec3(0), dvec3(15));
    addInstance(scene, addMesh(scene, square, {.emissive = {20, 19, 18}}), {-2, 4, 2}, {0.8, -1, 0.8});
    dvec3 position(-2.75, 0.501, 0);
    for (const Material& material : balls) {
        addInstance(scene, addMesh(scene, ball, material), position, dvec3(0.5));
        position.x += 1.1;
    }

    const Material paper{.doubleSided = true, .diffuseTransmission = 0.6F, .diffuseTransmissionColor = {1, 0.45, 0.2}};
    addInstance(scene, addMesh(scene, tessellateSurface({96, 1}, evaluateCylinder), paper), {2.75, 0.6, 0},
                {0.4, 0.6, 0.4});
    scene.lights.push_back({.position = {2.75, 0.5, 0}, .intensity = vec3(0.45)});

    const uint32_t bulb = addMesh(scene, tessellateSurface({12, 6}, evaluateSphere), {.emissive = {45, 40, 35}});
    for (int i = -12; i <= 12; ++i)
        addInstance(scene, bulb, {0.7 * i, 1 + 0.5 * std::cos(0.9 * i), -7 + std::sin(2.1 * i)}, dvec3(0.02));
    return scene;
}

/// A disc that is widest for red and narrowest for blue, as in a lens with chromatic aberration.
Image makeFringedAperture() {
    Image image(uvec2(64));
    for (uint32_t y = 0; y < image.size.y; ++y) {
        for (uint32_t x = 0; x < image.size.x; ++x) {
            const float radius = glm::length(vec2(x, y) - 31.5F) / 32;
            image.at(x, y) = vec4(glm::lessThan(vec3(radius), {1, 0.87, 0.74}), 1);
        }
    }
    return image;
}

void renderGallery(uint32_t samples) {
    const Scene scene = buildGalleryScene();
    rhi::Device device;
    const TraceScene traced(device, scene);
    LightPool lights(device, {.capacity = scene.lights.size()});
    for (const Light& light : scene.lights)
        lights.add(light);
    PathTracer tracer(device, traced, lights, {.size = {1280, 480}, .bounces = 16, .filter = PixelFilter::Gaussian});
    const auto render = [&](const char* file, const dvec3& eye, const dvec3& target, const Lens& lens) {
        PathShot shot{.camera = {.eye = eye, .fovDegrees = 20}, .lens = lens, .environment = {0.03, 0.04, 0.06}};
        shot.camera.lookAt(target);
        tracer.restart(shot);
        tracer.addSamples(samples);
        writeImage(file, device.read(tracer.radiance()));
    };

    render("materials.pfm", {0, 1.7, 7.4}, {0, 0.6, 0}, {.radius = 0.06F, .focusDistance = 7.2F, .blades = 6});
    const Aperture aperture(device, makeFringedAperture());
    render("bokeh.pfm", {3, 0.8, 4}, {1, 0.7, 0}, {.radius = 0.13F, .focusDistance = 3.9F, .aperture = &aperture});
}

} // namespace
} // namespace myriad

int main(int argc, char** argv) try {
    myriad::renderGallery(argc > 1 ? std::max(std::atoi(argv[1]), 1) : 64);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "myriad_gallery: %s\n", error.what());
    return 1;
}
