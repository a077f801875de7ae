#pragma once

#include "setup/scene_source.h"

#include <myriad/platform/input.h>
#include <myriad/voxel/edit.h>

namespace myriad::app {

/// The viewer's brush, with its history and the file that it saves to.
class VoxelTools {
public:
    /// Adds an empty margin to `grid`, so construct this before any structure that is derived from `grid`.
    VoxelTools(VoxelGrid& grid, std::filesystem::path scene);

    /// Returns whether the left mouse button controls the brush instead of the camera.
    bool isActive() const { return tool_ != Tool::None; }
    /// Processes one frame of `input`, and returns the modified region. `view` has the window's size.
    VoxelBox processInput(const platform::Input& input, const View& view);
    /// Draws the tool widgets in the current ImGui window.
    void drawControls();

    bool isUnsaved() const { return unsaved_; }
    bool takeSaveRequest() { return std::exchange(saveRequested_, false); }
    /// Saves to a separate file in the working directory, never to the scene file, and returns its path. Throws Error.
    const std::filesystem::path& save();

private:
    enum class Tool { None, Fill, Paint, Erase, Pick };

    VoxelBox processKeys(const platform::Input& input);
    VoxelBox applyBrush(const VoxelRay& ray);
    void drawBrushOutline(const View& view, const VoxelRay& ray, vec2 cursor) const;
    void drawPalette();

    VoxelGrid& grid_;
    VoxelEditor editor_;
    std::filesystem::path scene_, savePath_;
    Tool tool_ = Tool::None;
    int radius_ = 2;
    uint8_t index_ = 1;
    VoxelHit hovered_;
    VoxelHit strokeStart_; ///< A miss between strokes.
    ivec3 lastBrushCentre_{0};
    bool unsaved_ = false;
    bool undoRequested_ = false, redoRequested_ = false, saveRequested_ = false;
};

} // namespace myriad::app
