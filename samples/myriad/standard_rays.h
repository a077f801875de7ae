#pragma once

#include <myriad/trace/ray_caster.h>

// The rays by which tracers are compared.
namespace myriad::app {

/// Returns one primary ray through the centre of each pixel, in 8x8 tiles.
std::vector<gpu::Ray> generatePrimaryRays(const Camera& camera, uvec2 size, const dvec3& origin);

/// Returns one cosine-weighted ray about the geometric normal of each hit, in the order of the hits.
std::vector<gpu::Ray> generateBounceRays(const Scene& scene, const TraceScene& traced, std::span<const gpu::Ray> rays,
                                         std::span<const gpu::RayAnswer> answers);

} // namespace myriad::app
