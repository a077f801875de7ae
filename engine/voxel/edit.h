#pragma once

#include <myriad/voxel/grid.h>

#include <deque>

namespace myriad {

/// A spherical brush. It covers the voxels whose centers lie within `radius` of the center of the voxel `centre`.
struct Brush {
    enum class Mode {
        Fill,  ///< Sets empty voxels to `index`.
        Paint, ///< Sets solid voxels to `index`.
        Erase,
    };

    Mode mode = Mode::Fill;
    ivec3 centre{0};
    double radius = 0;
    uint8_t index = 1;
};

/// Edits a grid with undo and redo. Each edit returns the modified box, which is empty if nothing changed. Pass it to
/// the `update` of every structure built from the grid.
class VoxelEditor {
public:
    /// The memory limit of the undo history. Above it, the oldest strokes are discarded.
    static constexpr size_t kHistoryBytes = size_t{1} << 30U;

    explicit VoxelEditor(VoxelGrid& grid) : grid_(grid) {}

    /// Applies `brush`, clipped to the grid. If `joinsStroke` is true, the edit joins the previous one's undo step.
    VoxelBox apply(const Brush& brush, bool joinsStroke = false);
    VoxelBox undo() { return replayStroke(undoStack_, redoStack_); }
    VoxelBox redo() { return replayStroke(redoStack_, undoStack_); }

    bool canUndo() const { return !undoStack_.empty(); }
    bool canRedo() const { return !redoStack_.empty(); }

private:
    /// A brick that was swapped out of the grid. Swapping it in undoes the change, and swapping again redoes it.
    struct Swap {
        ivec3 corner;
        std::unique_ptr<VoxelGrid::Brick> brick;
    };
    using Stroke = std::vector<Swap>;

    VoxelBox replayStroke(std::deque<Stroke>& from, std::deque<Stroke>& to);
    void trimHistory();

    VoxelGrid& grid_;
    std::deque<Stroke> undoStack_, redoStack_;
    bool strokeIsOpen_ = false;
};

} // namespace myriad
