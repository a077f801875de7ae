#include <myriad/trace/scheduler.h>

#include "spirv.h"

#include <myriad/compute/radix_sort.h>

#include <bit>

namespace myriad {
namespace {

class Megakernel final : public Scheduler {
public:
    explicit Megakernel(rhi::Device& device) : device_(device) {}

    void prepare(const std::vector<rhi::Constant>& constants) override {
        pipeline_ = device_.createPipeline({.compute = &spirv::megakernel_comp, .constants = constants});
    }
    void trace(const gpu::SampleBatch& batch, const rhi::Bindings& bindings) override {
        device_.commands().dispatch(pipeline_, bindings, batch.pixels);
    }

private:
    rhi::Device& device_;
    rhi::Pipeline pipeline_;
};

/// shaders/trace/wavefront/queues.glsl defines the layout of its buffers.
class Wavefront final : public Scheduler {
public:
    Wavefront(rhi::Device& device, const SchedulerDesc& desc)
        : device_(device), desc_(desc), paths_(createQueue("paths", 4)), nextPaths_(createQueue("paths", 4)),
          shadows_(createQueue("shadow rays", 3)), samples_(createQueue("samples", 3)),
          unsorted_(device.createBuffer("no order", 0U)) {
        if (desc.schedule == Schedule::SortedWavefront)
            sort_.emplace(device, desc.capacity);
    }

    void prepare(const std::vector<rhi::Constant>& constants) override {
        const auto create = [&](const rhi::Shader& shader, std::initializer_list<rhi::Constant> extraConstants = {}) {
            rhi::PipelineDesc desc{.compute = &shader, .constants = constants};
            desc.constants.insert(desc.constants.end(), extraConstants);
            return device_.createPipeline(desc);
        };
        start_ = create(spirv::start_paths_comp);
        extend_ = create(spirv::extend_paths_comp);
        shade_ = create(spirv::shade_paths_comp, {{"kSorted", sort_.has_value()}});
        connect_ = create(spirv::connect_paths_comp);
        gather_ = device_.createPipeline({.compute = &spirv::gather_paths_comp});
        if (sort_)
            key_ = create(spirv::key_paths_comp, {{"kMissKey", desc_.materials}});
    }

    void trace(const gpu::SampleBatch& batch, const rhi::Bindings& bindings) override {
        rhi::Commands& commands = device_.commands();
        const uint32_t count = batch.pixels * batch.samples;
        commands.dispatch(start_, bindings + getQueueBindings(), count);
        // The ray after the last bounce still gathers emission.
        for (uint32_t bounce = 0; bounce <= desc_.bounces + 1; ++bounce) {
            std::swap(paths_, nextPaths_);
            commands.dispatchIndirect(extend_, bindings + getQueueBindings(), paths_, 0);
            if (sort_) {
                commands.dispatch(key_, bindings + getQueueBindings() + rhi::Bindings{{"Keys", sort_->keys()}}, count);
                sort_->run(count, std::bit_width(desc_.materials));
            }
            commands.dispatchIndirect(shade_, bindings + getQueueBindings(), paths_, 0);
            if (bounce <= desc_.bounces)
                commands.dispatchIndirect(connect_, bindings + getQueueBindings(), shadows_, 0);
        }
        commands.dispatch(gather_, bindings + getQueueBindings(), batch.pixels);
    }

private:
    rhi::Buffer createQueue(const char* name, size_t planes) {
        return device_.createBuffer(
            {.name = name, .size = sizeof(gpu::QueueHead) + planes * desc_.capacity * sizeof(uvec4)});
    }
    rhi::Bindings getQueueBindings() const {
        return {{"Paths", paths_},
                {"NextPaths", nextPaths_},
                {"Shadows", shadows_},
                {"Samples", samples_},
                {"Order", sort_ ? sort_->values() : unsorted_}};
    }

    rhi::Device& device_;
    SchedulerDesc desc_;
    rhi::Buffer paths_, nextPaths_, shadows_, samples_, unsorted_;
    std::optional<RadixSort> sort_;
    rhi::Pipeline start_, extend_, key_, shade_, connect_, gather_;
};

} // namespace

std::unique_ptr<Scheduler> makeScheduler(rhi::Device& device, const SchedulerDesc& desc) {
    if (desc.schedule == Schedule::Megakernel)
        return std::make_unique<Megakernel>(device);
    return std::make_unique<Wavefront>(device, desc);
}

} // namespace myriad
