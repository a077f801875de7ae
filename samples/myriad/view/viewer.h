#pragma once

#include "view/controls.h"
#include "view/loader.h"
#include "view/overlays.h"
#include "view/stats_overlay.h"
#include "view/voxel_tools.h"
#include "view/window_renderer.h"

#include <myriad/ui/ui.h>
#include <myriad/window/window.h>

namespace myriad::app {

/// The interactive viewer. User input modifies Controls, and resources that no longer match are recreated.
class Viewer {
public:
    /// Throws Error without a display or a device.
    explicit Viewer(const Options& options);

    /// Returns when the user quits. Throws Error where the first scene cannot be shown, or the device is lost.
    void run();

private:
    /// The options that can change an image's brightness entirely.
    struct LightingSetup {
        RendererKind method;
        std::filesystem::path environmentFile;
        bool hasGeneratedLights;
        bool showsColor;
        bool forcesDefaultEnvironment;

        bool operator==(const LightingSetup&) const = default;
    };

    void runEventLoop();
    bool isMinimized() const { return window_.pixels().y == 0; }
    platform::Input beginFrame();
    void endFrame();
    void handleInput(platform::Input input);
    void renderScene();
    /// After the first frame of a LightingSetup, meters the exposure and explains a dark or empty image.
    void diagnoseLighting();
    void warnOfDroppedLights();
    void drawPanels();
    void processRequests();
    void saveScreenshot();

    /// Sets the environment if `path` is a panorama, and otherwise starts loading it as the scene.
    void openDroppedFile(const std::filesystem::path& path);
    void finishLoading();
    /// Replaces the scene with `loaded`. On failure, restores the previous scene and returns false.
    bool replaceScene(std::unique_ptr<SceneSource> loaded);
    /// Moves the rig to a new scene's initial camera, sets the window title and shows the scene's warnings.
    void resetViewForScene();

    /// Calls update, and reverts the controls if it fails.
    void applyControls();
    /// Brings the scene and the view up to date with the controls. `camera` is as for WindowRenderer::update.
    void update(const std::optional<Camera>& camera);
    /// Creates the representation that the renderer needs: voxels or triangles.
    void prepareScene();

    bool showsVoxels() const { return tools_ && windowRenderer_.getOptions().renderer() == RendererKind::Voxel; }
    void editVoxels(const platform::Input& given);
    /// Returns false if edits could not be saved.
    bool saveVoxels(bool evenIfUnchanged = false);

    Controls controls_;
    platform::Window window_;
    Ui ui_;
    std::unique_ptr<SceneSource> source_;
    std::unique_ptr<VoxelTools> tools_; ///< Created when voxels are first shown.
    std::optional<Loader> loader_;
    Options loadOptions_; ///< The options of `loader_`.
    WindowRenderer windowRenderer_;
    Camera assignmentCamera_; ///< The rig's camera, or its value when the clipmap was frozen.
    std::vector<std::filesystem::path> droppedFiles_;
    StatsOverlay statsOverlay_;
    std::chrono::steady_clock::time_point lastFrame_ = std::chrono::steady_clock::now();
    double deltaSeconds_ = 0; ///< The time since the previous frame.
    Notification notification_;
    std::optional<LightingSetup> diagnosedSetup_;
    double secondsUntilCheck_ = 0; ///< The time until `hasDroppedLights_` is updated.
    bool hasDroppedLights_ = false;
    bool warnedOfUnsavedEdits_ = false;
};

} // namespace myriad::app
