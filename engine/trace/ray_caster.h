#pragma once

#include <myriad/trace/trace_scene.h>

namespace myriad {

/// Traces a buffer of gpu::Ray into one of gpu::RayAnswer.
class RayCaster {
public:
    enum class Goal { ClosestHit, AnyHit };
    static constexpr uint32_t kMaxRays = 4'000'000; ///< Approximately the capacity of a storage buffer.

    RayCaster(rhi::Device& device, const TraceScene& scene, Goal goal = Goal::ClosestHit);

    /// Records one dispatch that traces `count` elements of `rays` into `results`. Throws Error if `count` exceeds
    /// kMaxRays.
    void cast(const rhi::Buffer& rays, const rhi::Buffer& results, uint32_t count);
    /// Uploads any number of `rays`, traces them and waits for the results.
    std::vector<gpu::RayAnswer> cast(std::span<const gpu::Ray> rays);

private:
    rhi::Device& device_;
    const TraceScene& scene_;
    rhi::Pipeline pipeline_;
};

} // namespace myriad
