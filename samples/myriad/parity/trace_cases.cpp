// Cases of the path tracer.
#include "parity/cases.h"
#include "parity/inputs.h"
#include "parity/trace_paths.h"
#include "standard_rays.h"

#include <myriad/scene/triangle.h>

namespace myriad::parity {
namespace {

/// Returns the closest hit distance by double-precision brute force, or 0 for a miss.
double findClosestHit(const gpu::Ray& ray, const Scene& scene) {
    double nearest = 0;
    for (const auto& [mesh, worldFromMesh] : scene.instances) {
        const dmat4 meshFromWorld = glm::inverse(worldFromMesh);
        const dvec3 origin = meshFromWorld * dvec4(ray.origin, 1);
        const dvec3 direction = meshFromWorld * dvec4(ray.direction, 0);
        for (size_t first = 0; first < getTriangleCornerCount(scene.meshes[mesh]); first += 3) {
            const auto [a, b, c] = Triangle(scene.meshes[mesh], first).positions;
            const dvec3 at = glm::inverse(glm::dmat3(b - a, c - a, -direction)) * (origin - a);
            if (at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && at.z > 0 && (nearest == 0 || at.z < nearest))
                nearest = at.z;
        }
    }
    return nearest;
}

} // namespace

Image tracePaths(rhi::Device& device, const Scene& scene, const PathShot& shot, const PathTracerDesc& desc,
                 uint32_t samples) {
    const TraceScene traced(device, scene);
    LightPool lights(device, {.capacity = scene.lights.size(), .origin = traced.origin()});
    for (const Light& light : scene.lights)
        lights.add(light);
    PathTracer tracer(device, traced, lights, desc);
    tracer.restart(shot);
    tracer.addSamples(samples);
    return device.read(tracer.radiance());
}

Outcome runRaysCase(rhi::Device& device) {
    Scene scene;
    Rng rng(1);
    const Bounds box{dvec3(-1), dvec3(1)};
    for (uint32_t i = 0; i < 30; ++i) {
        addQuad(scene, rng.within(box), rng.within(box), rng.within(box));
        scene.instances.push_back({i / 3, glm::dmat3(rng.within(box), rng.within(box), rng.within(box))});
    }
    const uvec2 size(48);
    const TraceScene traced(device, scene);
    const std::vector<gpu::Ray> rays = app::generatePrimaryRays({.eye = {0, 0, 3}}, size, traced.origin());
    const std::vector<gpu::RayAnswer> answers = RayCaster(device, traced).cast(rays);
    Outcome outcome{.actual = {.image = Image(size)}, .expected = {.image = Image(size)}, .tolerance = 1e-3};
    for (size_t i = 0; i < rays.size(); ++i) {
        outcome.actual.image.pixels[i] = vec4(vec3(answers[i].triangle == gpu::kNone ? 0 : answers[i].distance), 1);
        outcome.expected.image.pixels[i] = dvec4(dvec3(findClosestHit(rays[i], scene)), 1);
    }
    return outcome;
}

Outcome runPathsCase(rhi::Device& device) {
    Scene scene = createShowroom();
    scene.lights = createRandomLights(8, {{-3, 1, 1}, {3, 3, 3}}, {3, 6});
    addQuad(scene, {-1, 4, 0}, {2, 0, 0}, {0, 0, 2}, {.emissive = vec3(3)});
    const PathShot shot{.camera = scene.cameras[0], .environment = {0.1, 0.2, 0.3}};
    return {.actual = {.image = tracePaths(device, scene, shot, {.size = {64, 36}, .bounces = 3}, 8)}};
}

} // namespace myriad::parity
