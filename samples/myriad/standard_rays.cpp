#include "standard_rays.h"

#include "parity/inputs.h"

#include <myriad/scene/triangle.h>

namespace myriad::app {

std::vector<gpu::Ray> generatePrimaryRays(const Camera& camera, uvec2 size, const dvec3& origin) {
    constexpr uint32_t kTile = 8;
    const CameraAxes film = camera.axes(size);
    std::vector<gpu::Ray> rays;
    for (uint32_t top = 0; top < size.y; top += kTile) {
        for (uint32_t left = 0; left < size.x; left += kTile) {
            for (uint32_t i = 0; i < kTile * kTile; ++i) {
                const uvec2 pixel(left + i % kTile, top + i / kTile);
                if (pixel.x >= size.x || pixel.y >= size.y)
                    continue;
                const dvec2 onFilm = (dvec2(pixel) + 0.5 - dvec2(size) / 2.0) * film.pixelWidth;
                const dvec3 offset = onFilm.x * film.right + onFilm.y * film.down;
                const bool orthographic = camera.orthoHeight > 0;
                rays.push_back({camera.eye - origin + (orthographic ? offset : dvec3(0)), gpu::kFar,
                                glm::normalize(film.forward + (orthographic ? dvec3(0) : offset))});
            }
        }
    }
    return rays;
}

std::vector<gpu::Ray> generateBounceRays(const Scene& scene, const TraceScene& traced, std::span<const gpu::Ray> rays,
                                         std::span<const gpu::RayAnswer> answers) {
    const double clearance = 4e-6 * scene.bounds().diagonal();
    parity::Rng rng(1);
    std::vector<gpu::Ray> bounces;
    for (size_t i = 0; i < rays.size(); ++i) {
        const auto& [distance, triangle, instance, weights] = answers[i];
        if (triangle == gpu::kNone || instance >= scene.instances.size())
            continue;
        const auto& [mesh, worldFromMesh] = scene.instances[instance];
        const size_t firstIndex = size_t{3} * (triangle - traced.getBvh().getFirstTriangle(instance).value_or(0));
        if (firstIndex >= scene.meshes[mesh].indices.size())
            continue;
        const auto [a, b, c] = Triangle(scene.meshes[mesh], firstIndex).positions;
        const glm::dmat3 linear(worldFromMesh);
        const dvec3 incoming = rays[i].direction;
        dvec3 normal = glm::normalize(glm::cross(linear * (b - a), linear * (c - a)));
        normal = glm::faceforward(normal, incoming, normal);
        bounces.push_back({dvec3(rays[i].origin) + incoming * double{distance} + normal * clearance, gpu::kFar,
                           glm::normalize(normal + rng.direction())});
    }
    return bounces;
}

} // namespace myriad::app
