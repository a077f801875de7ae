#include <myriad/render/path_renderer.h>

#include "spirv.h"

namespace myriad {
namespace {

/// Debug views take one ray through the centre of each pixel, as in the other renderers.
PathTracerDesc describeTracer(const RendererDesc& desc, const PathSettings& settings) {
    if (desc.show > Show::Depth)
        throw Error("the path tracer shows only color, albedo, normal and depth");
    const bool isColor = desc.show == Show::Color;
    return {.size = desc.size,
            .bounces = isColor ? desc.bounces : 0,
            .filter = isColor ? settings.filter : PixelFilter::Point};
}

} // namespace

PathRenderer::PathRenderer(rhi::Device& device, const TraceScene& scene, LightPool& lights, const RendererDesc& desc,
                           const PathSettings& settings)
    : BasicRenderer(device, desc), scene_(scene), lights_(lights), settings_(settings),
      tracer_(device, scene, lights, describeTracer(desc, settings)),
      color_(createFloatImage(device, "paths", desc.size)) {
    if (settings.denoises && desc.show == Show::Color) {
        denoiser_.emplace(device, desc.size);
        split_ = device.createPipeline({.compute = &spirv::split_paths_comp});
        light_ = createFloatImage(device, "noisy light", desc.size);
        guides_ = createFloatImage(device, "guides", desc.size);
    }
    show_ = device.createPipeline(
        {.compute = &spirv::show_paths_comp,
         .constants = {{"kShow", static_cast<uint32_t>(desc.show)}, {"kDenoised", denoiser_.has_value()}}});
}

void PathRenderer::render(const Shot& shot) {
    {
        const auto scope = device_.commands().scope("shade");
        trace(shot);
        const rhi::Bindings outputs = beginFrame(shot, createView(shot, scene_.bounds()), lights_.origin(), {}, {}) +
                                      rhi::Bindings{{"meanRadiance", tracer_.radiance()},
                                                    {"meanAlbedo", tracer_.albedo()},
                                                    {"meanNormal", tracer_.normalAndDistance()},
                                                    {"variances", tracer_.variance()}};
        const rhi::Texture& denoised = denoiser_ ? denoise(outputs) : tracer_.radiance();
        device_.commands().dispatch(show_, outputs + rhi::Bindings{{"denoised", denoised}, {"colorTarget", color_}},
                                    uvec3(desc_.size, 1));
    }
    endFrame(shot, color_, scene_.bounds());
}

PathShot PathRenderer::pathShotOf(const Shot& shot) const {
    return {shot.camera, desc_.show == Show::Color ? settings_.lens : Lens(), shot.environment, settings_.panorama,
            shot.backdrop};
}

void PathRenderer::trace(const Shot& shot) {
    lights_.flush();
    const std::tuple current(pathShotOf(shot), lights_.version(), scene_.getVersion());
    if (accumulated_ != current)
        tracer_.restart(std::get<PathShot>(current), settings_.firstSample);
    accumulated_ = current;

    const uint32_t sampleCount = desc_.show == Show::Color ? std::max(shot.paths, 1U) : 1;
    for (uint32_t done = 0; done < sampleCount;) {
        const uint32_t count = std::min(tracer_.samplesPerWave(), sampleCount - done);
        tracer_.addSamples(count);
        done += count;
        if (shot.onProgress && sampleCount > 1)
            shot.onProgress(static_cast<double>(done) / sampleCount);
        if (shot.stops && shot.stops())
            break;
    }
}

const rhi::Texture& PathRenderer::denoise(const rhi::Bindings& outputs) {
    device_.commands().dispatch(split_, outputs + rhi::Bindings{{"light", light_}, {"guides", guides_}},
                                uvec3(desc_.size, 1), tracer_.sampleCount());
    return denoiser_->run(light_, guides_);
}

} // namespace myriad
