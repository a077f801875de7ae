#include <myriad/trace/ray_caster.h>

#include "spirv.h"

namespace myriad {

RayCaster::RayCaster(rhi::Device& device, const TraceScene& scene, Goal goal) : device_(device), scene_(scene) {
    std::vector constants = scene.constants();
    constants.push_back({"kAcceptsAnyHit", goal == Goal::AnyHit});
    pipeline_ = device.createPipeline({.compute = &spirv::cast_rays_comp, .constants = constants});
}

void RayCaster::cast(const rhi::Buffer& rays, const rhi::Buffer& results, uint32_t count) {
    if (count > kMaxRays)
        throw Error("{} rays are too many for one dispatch: the limit is {}", count, kMaxRays);
    MYRIAD_ASSERT(count * sizeof(gpu::Ray) <= rays.bytes() && count * sizeof(gpu::RayAnswer) <= results.bytes(),
                  "the buffers hold fewer than {} rays", count);
    device_.commands().dispatch(pipeline_, scene_.bindings() + rhi::Bindings{{"Rays", rays}, {"Answers", results}},
                                count, count);
}

std::vector<gpu::RayAnswer> RayCaster::cast(std::span<const gpu::Ray> rays) {
    constexpr size_t kBatchSize = size_t{1} << 18U; // Keeps a submission short on any device.
    std::vector<gpu::RayAnswer> results(rays.size());
    for (size_t first = 0; first < rays.size(); first += kBatchSize) {
        const size_t count = std::min(kBatchSize, rays.size() - first);
        const rhi::Buffer resultBuffer =
            device_.createBuffer({.name = "ray results", .size = count * sizeof(gpu::RayAnswer)});
        cast(device_.createBuffer("rays", rays.subspan(first, count)), resultBuffer, count);
        device_.read(resultBuffer, std::as_writable_bytes(std::span(results).subspan(first, count)));
    }
    return results;
}

} // namespace myriad
