#pragma once

#include <myriad/lighting/light_pool.h>
#include <myriad/scene/scene.h>
#include <myriad/shaders/lighting/workload_types.h>

namespace myriad {

/// The distribution of the lights' positions and ranges. docs/lighting.md defines each kind.
enum class WorkloadKind { Uniform, Mixed, Surface, Crowd, Flood };

/// The parameters of a Workload.
struct WorkloadDesc {
    WorkloadKind kind = WorkloadKind::Uniform;
    uint32_t count = 0; ///< Number of lights.
    uint32_t seed = 1;
    std::optional<Bounds> bounds; ///< The box that the lights fill. The default is the scene's bounds.
};

/// A benchmark set of lights that fills a scene, generated and animated on the GPU.
class Workload {
public:
    /// Adds `desc.count` lights to `pool`, at their positions at time 0.
    Workload(rhi::Device& device, LightPool& pool, const Scene& scene, const WorkloadDesc& desc);

    /// Records the commands that move every light to its position at the time `seconds`.
    void move(double seconds);

    /// Returns the range r of the workload's definition in docs/lighting.md.
    float range() const { return info_.range; }
    /// Returns the GPU memory that the workload owns, in bytes.
    size_t memoryBytes() const { return triangles_.bytes(); }

private:
    rhi::Commands& commands_;
    LightPool& pool_;
    rhi::Pipeline pipeline_;
    rhi::Buffer triangles_;
    gpu::WorkloadInfo info_{};
};

} // namespace myriad
