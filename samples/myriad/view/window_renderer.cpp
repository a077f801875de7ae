#include "view/window_renderer.h"

#include "diagnostics.h"

namespace myriad::app {
namespace {

/// Returns the options whose change needs a new ViewContext.
auto getViewKey(const Options& options) {
    const ClipmapDesc& clipmap = options.clipmap;
    return std::tie(options.show, options.samples, options.lights, options.workload, clipmap.cellPixels,
                    clipmap.maxLights, clipmap.budget, options.method, options.traversal, options.bounces,
                    options.shadows, options.shadowRays, options.paths, options.forcesDefaultEnvironment,
                    options.environmentFile, options.culling);
}

} // namespace

void WindowRenderer::update(const SceneSource& source, const Options& options, const std::optional<Camera>& camera,
                            const Progress& onUpload) {
    if (!gpu_ || options.device.api != getDevice().info().api)
        open(options.device);
    if (!gpu_->scene)
        gpu_->scene.emplace(getDevice(), source.scene, options, source.getGrid(), onUpload);
    const bool needsNewView = !gpu_->view || getViewKey(options) != getViewKey(applied_);
    if (needsNewView || options.size != applied_.size) {
        try {
            if (needsNewView) {
                gpu_->view.reset();
                getDevice().finish(); // This frees the old view's memory for the new one.
                gpu_->view.emplace(*gpu_->scene, options);
            }
            ViewContext& context = *gpu_->view;
            context.view.resize(options.imageSize());
            context.shot.camera = camera.value_or(context.shot.camera);
            context.recordFrame(); // A failed allocation throws here, where the change can be undone.
            getDevice().submit();
        } catch (const Error&) {
            gpu_->view.reset();
            throw;
        }
    }
    applied_ = options;
}

void WindowRenderer::clear() {
    if (!gpu_)
        return;
    gpu_->view.reset();
    gpu_->scene.reset();
}

void WindowRenderer::open(const rhi::DeviceDesc& desc) {
    if (gpu_)
        requireNoValidationErrors(getDevice());
    gpu_.reset();
    gpu_ = std::make_unique<Gpu>(desc);
    getDevice().timeScopes(kPassLevels);
    printDeviceInfo(getDevice().info());
}

} // namespace myriad::app
