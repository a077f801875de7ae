#pragma once

#include "setup/scene_context.h"

namespace myriad::app {

/// The frame rate of the lights' time, for frames that do not follow the clock.
inline constexpr double kFramesPerSecond = 60;

/// Nesting depths for Device::timeScopes: frame scopes contain pass scopes, which contain step scopes.
inline constexpr uint32_t kPassLevels = 2;
inline constexpr uint32_t kStepLevels = 3;

inline constexpr std::string_view kBaselineOverflows =
    "--assign frustum-bvh: its lists overflow, and it has no budget; the clipmap has";

/// A RenderView as the options describe it, with its shot and its time.
class ViewContext {
public:
    /// Also applies `options` to `sceneContext`, whose other views then get the same lights.
    ViewContext(SceneContext& sceneContext, const Options& options);

    /// Records the frame that is `secondsBefore` before `time`.
    void recordFrame(double secondsBefore = 0);
    /// Submits `frameCount` frames, of which the last is at `time`, and then calls requireComplete.
    void renderFrames(uint32_t frameCount);
    /// Returns whether the last frame included every light. Only the baseline can drop lights; with it, this waits for
    /// the GPU.
    bool isComplete() const;
    /// Throws Error unless isComplete.
    void requireComplete() const;
    /// Returns the GPU memory of the lights and of their assignment.
    size_t getLightingBytes() const;

    rhi::Device& device;
    SceneContext& context;
    LightPool& lights;
    std::optional<Aperture> aperture;
    RenderView view;
    Shot shot;
    double time;

private:
    RenderViewDesc describeView(const Options& options);
};

/// Renders one frame, and returns its linear radiance.
Image renderLinear(rhi::Device& device, const Scene& scene, Options options);

} // namespace myriad::app
