#pragma once

#include <myriad/rhi/device.h>
#include <myriad/shaders/trace/path_types.h>

namespace myriad {

/// How path tracing is divided into kernels. All schedules produce the same image.
enum class Schedule {
    Megakernel,      ///< One kernel traces each whole path.
    Wavefront,       ///< One kernel per stage, with queue compaction between stages (Laine, Karras and Aila 2013).
    SortedWavefront, ///< Wavefront, with hits sorted by material before shading.
};

/// Traces a sample batch and adds the results to the per-pixel sums.
class Scheduler {
public:
    virtual ~Scheduler() = default;

    /// Creates the pipelines. Call it before the first batch and whenever `constants` change.
    virtual void prepare(const std::vector<rhi::Constant>& constants) = 0;
    /// Records the dispatches for `batch`. The PathUniforms buffer in `bindings` must hold the same batch.
    virtual void trace(const gpu::SampleBatch& batch, const rhi::Bindings& bindings) = 0;
};

struct SchedulerDesc {
    Schedule schedule = Schedule::Wavefront;
    uint32_t capacity = 0; ///< The maximum path count of a sample batch.
    uint32_t bounces = 0;
    uint32_t materials = 0;
};

/// The maximum path count for which a wavefront queue fits in a storage buffer.
inline constexpr uint32_t kMaxWavefrontPaths = (1U << 21U) - gpu::kPathGroup;

std::unique_ptr<Scheduler> makeScheduler(rhi::Device& device, const SchedulerDesc& desc);

} // namespace myriad
