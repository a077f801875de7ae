#pragma once

#include "setup/view_context.h"

#include <myriad/ui/ui_painter.h>

namespace myriad::app {

/// A device on a window, with a scene and a view that follow changing options.
class WindowRenderer {
public:
    /// Throws Error if no device can be opened.
    explicit WindowRenderer(const rhi::DeviceDesc& desc) { open(desc); }

    /// Applies `options`, and recreates only what they change. New lights get their first lists from `camera`, or else
    /// from the options' own. After an Error, another call may still succeed.
    void update(const SceneSource& source, const Options& options, const std::optional<Camera>& camera,
                const Progress& onUpload);
    /// Releases the scene. Call it before the SceneSource changes or is destroyed.
    void clear();

    /// Returns the options of the last update that succeeded.
    const Options& getOptions() const { return applied_; }
    rhi::Device& getDevice() { return gpu_->device; }
    UiPainter& getPainter() { return gpu_->painter; }
    SceneContext& getScene() { return *gpu_->scene; }
    /// Returns null before the first update.
    ViewContext* getView() { return gpu_->view ? &*gpu_->view : nullptr; }

private:
    struct Gpu {
        explicit Gpu(const rhi::DeviceDesc& desc) : device(desc), painter(device) {}

        rhi::Device device;
        UiPainter painter;
        std::optional<SceneContext> scene;
        std::optional<ViewContext> view;
    };

    void open(const rhi::DeviceDesc& desc);

    std::unique_ptr<Gpu> gpu_;
    Options applied_;
};

} // namespace myriad::app
