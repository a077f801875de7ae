#pragma once

#include "setup/view_context.h"

// Makes sure that no scene opens black or empty without a message.
namespace myriad::app {

/// The result of analysing a scene's first frame.
struct FrameDiagnosis {
    bool needsDefaultEnvironment = false; ///< Render it again with Options::forcesDefaultEnvironment.
    std::vector<std::string> warnings;
};

/// Returns the last frame's linear radiance, with enough pixels and range for the functions below.
Image readForMetering(ViewContext& viewContext);

/// `frame` is the linear radiance that `options` gave from `camera`. If it is nearly all dark, this renders a few small
/// views of `sceneContext` from other cameras.
FrameDiagnosis diagnoseFrame(SceneContext& sceneContext, const Options& options, const Camera& camera,
                             const Image& frame);

/// Returns the exposure for showing `frame`, in EV: that of the options, or the metered one, which it prints.
float chooseExposure(const Options& options, const Image& frame);

} // namespace myriad::app
