#pragma once

#include "options.h"
#include "view/camera_rig.h"

namespace myriad::app {

/// The state that the panel and the keyboard edit. The viewer applies it every frame.
struct Controls {
    Options options; ///< Holds the initial camera. `rig` holds the current one.
    CameraRig rig;
    std::optional<uint32_t> sceneCamera; ///< The index of the active scene camera, until `rig` moves.
    float renderScale = 1;
    float meteredEv = 0; ///< The exposure unless the options give one.
    bool paused = false;
    bool frozen = false; ///< Suspends clipmap updates and light animation.
    bool vsync = true;
    bool showsPanel = true;

    /// One-shot requests, which are cleared when processed.
    struct Requests {
        bool screenshot = false;
        bool copyCommand = false;
        bool frameScene = false;
        bool quit = false;
        std::optional<uint32_t> sceneCamera;
    } requests;

    float getExposureEv() const { return options.exposure.ev.value_or(meteredEv); }
    /// The options, with the rig's camera and the current exposure.
    Options getViewOptions(const Scene& scene) const;
};

void handleKeys(Controls& controls, const platform::Input& input, const Scene& scene);
/// The help text for the keyboard and mouse bindings.
extern const char* const kKeyHelp;

/// Resets the options that the new renderer does not support. The lights and the environment stay.
void switchRenderer(Options& options, RendererKind method);
void switchApi(Options& options, rhi::Api api);
/// Returns the debug views that the renderer of `options` supports.
Names<Show> getAvailableViews(const Options& options);

} // namespace myriad::app
