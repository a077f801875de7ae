#include <myriad/render/indirect_diffuse.h>

#include "spirv.h"

#include <myriad/rhi/bands.h>

#include <glm/ext/matrix_transform.hpp>

namespace myriad {
namespace {

// The maximum sample count of the history in each state.
constexpr float kMaxHistoryStatic = 1e6;
constexpr float kMaxHistoryCameraMotion = 32;
constexpr float kMaxHistoryLightingChange = 12;

} // namespace

IndirectDiffuse::IndirectDiffuse(rhi::Device& device, GpuVoxels& voxels, LightPool& lights, const RendererDesc& desc)
    : device_(device), voxels_(voxels), lights_(lights), bounces_(desc.bounces), sampler_(device, lights),
      denoiser_(device, desc.size) {
    for (History* history : {&history_, &nextHistory_})
        *history = {createFloatImage(device, "bounce light", desc.size),
                    device.createTexture({.name = "bounce counts",
                                          .format = rhi::Format::R32Float,
                                          .size = desc.size,
                                          .source = rhi::Source::Compute}),
                    createFloatImage(device, "bounce guides", desc.size)};
}

const rhi::Texture& IndirectDiffuse::trace(const Shot& shot, const View& view, const rhi::Bindings& bindings,
                                           bool lightingChanged) {
    lights_.flush();
    if (std::exchange(lightVersion_, lights_.version()) != lights_.version()) {
        const auto scope = device_.commands().scope("sort lights");
        sampler_.build();
        lightingChanged = true;
    }
    lightingChanged |= std::exchange(voxelVersion_, voxels_.version()) != voxels_.version();

    rhi::PipelineDesc desc{.compute = voxels_.tracer().choose(spirv::indirect_diffuse_comp)};
    voxels_.addConstants(desc.constants);
    voxels_.tracer().addConstants(desc.constants);
    const rhi::Pipeline kernel = device_.createPipeline(desc);
    const rhi::Bindings allBindings = bindings + voxels_.bindings() + sampler_.bindings();
    for (uint32_t path = 0; path < std::max(shot.paths, 1U); ++path) {
        const View previousView = previousView_.value_or(view);
        const dvec3 eyeShift = view.eye() - previousView.eye();
        const mat4 previousClip = previousView.forShaders({}).clipFromOffset;
        const bool moved = eyeShift != dvec3(0) || previousClip != view.forShaders({}).clipFromOffset;
        const float maxHistorySamples = std::exchange(lightingChanged, false)
                                            ? kMaxHistoryLightingChange
                                            : (moved ? kMaxHistoryCameraMotion : kMaxHistoryStatic);
        addPath(kernel, allBindings,
                {glm::translate(dmat4(previousClip), eyeShift), eyeShift, previousView_ ? maxHistorySamples : 0,
                 sampleIndex_++, bounces_});
        previousView_ = view;
        accumulatedPathCount_ = maxHistorySamples == kMaxHistoryStatic ? accumulatedPathCount_ + 1 : 1;
        if (shot.paths > 1) {
            device_.submit();
            if (shot.onProgress)
                shot.onProgress(static_cast<double>(path + 1) / shot.paths);
            if (shot.stops && shot.stops())
                break;
        }
    }
    const auto scope = device_.commands().scope("denoise");
    return denoiser_.run(history_.light, history_.guides);
}

void IndirectDiffuse::addPath(const rhi::Pipeline& kernel, const rhi::Bindings& bindings, gpu::BouncePass pass) {
    constexpr uint32_t kBouncesPerShortSubmission = 1U << 18U;
    const rhi::Bindings allBindings =
        bindings + rhi::Bindings{{"previousLight", history_.light},   {"previousCounts", history_.counts},
                                 {"previousGuides", history_.guides}, {"light", nextHistory_.light},
                                 {"counts", nextHistory_.counts},     {"guides", nextHistory_.guides}};
    const uvec2 size = history_.light.desc().size;
    const auto traceRows = [&](uint32_t first, uint32_t rowCount) {
        pass.firstRow = first;
        pass.endRow = first + rowCount;
        device_.commands().dispatch(kernel, allBindings, {size.x, rowCount, 1}, pass);
    };
    rhi::recordInBands(device_, size, traceRows, kBouncesPerShortSubmission / bounces_);
    std::swap(history_, nextHistory_);
}

} // namespace myriad
