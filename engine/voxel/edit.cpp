#include <myriad/voxel/edit.h>

#include <myriad/core/error.h>

#include <tbb/parallel_for.h>

#include <algorithm>

namespace myriad {
namespace {

/// Returns a copy of the brick at `corner` with `brush` applied, or null if the brick would not change.
std::unique_ptr<VoxelGrid::Brick> applyBrushToBrick(const VoxelGrid& grid, ivec3 corner, const Brush& brush) {
    const VoxelBox voxels = VoxelBox{corner, corner + VoxelGrid::kBrickSide}.within(grid.box());
    const auto isInsideBrush = [&](ivec3 voxel) {
        const dvec3 offset = dvec3(voxel) - dvec3(brush.centre);
        return glm::dot(offset, offset) <= brush.radius * brush.radius;
    };
    const bool fills = brush.mode == Brush::Mode::Fill;
    const VoxelGrid::Brick* old = grid.brickAt(corner);
    if ((!old && !fills) || !isInsideBrush(glm::clamp(brush.centre, voxels.min, voxels.end - 1)))
        return nullptr;

    auto brick = old ? std::make_unique<VoxelGrid::Brick>(*old) : std::make_unique<VoxelGrid::Brick>();
    const uint8_t index = brush.mode == Brush::Mode::Erase ? 0 : brush.index;
    voxels.forEach([&](ivec3 voxel) {
        if ((brick->at(voxel) == 0) == fills && isInsideBrush(voxel))
            brick->set(voxel, index);
    });
    return old && old->voxels == brick->voxels ? nullptr : std::move(brick);
}

} // namespace

VoxelBox VoxelEditor::apply(const Brush& brush, bool joinsStroke) {
    MYRIAD_ASSERT(brush.radius >= 0 && (brush.index != 0 || brush.mode == Brush::Mode::Erase),
                  "brush.radius must be non-negative, and brush.index nonzero unless the mode is Erase");
    strokeIsOpen_ &= joinsStroke;
    const dvec3 size = grid_.size();
    const dvec3 centre = brush.centre;
    const VoxelBox box{glm::clamp(glm::ceil(centre - brush.radius), dvec3(0), size),
                       glm::clamp(centre + brush.radius + 1.0, dvec3(0), size)};
    if (box.count() == 0)
        return VoxelBox::none();

    Stroke swaps;
    box.coarsened(VoxelGrid::kBrickShift).forEach([&](ivec3 brick) {
        swaps.push_back({brick * VoxelGrid::kBrickSide});
    });
    tbb::parallel_for(size_t{0}, swaps.size(),
                      [&](size_t i) { swaps[i].brick = applyBrushToBrick(grid_, swaps[i].corner, brush); });
    std::erase_if(swaps, [](const Swap& swap) { return !swap.brick; });
    if (swaps.empty())
        return VoxelBox::none();

    if (!std::exchange(strokeIsOpen_, true))
        undoStack_.emplace_back();
    for (Swap& swap : swaps) {
        grid_.swapBrick(swap.corner, swap.brick);
        undoStack_.back().push_back(std::move(swap));
    }
    redoStack_.clear();
    trimHistory();
    return box;
}

VoxelBox VoxelEditor::replayStroke(std::deque<Stroke>& from, std::deque<Stroke>& to) {
    strokeIsOpen_ = false;
    if (from.empty())
        return VoxelBox::none();
    Stroke& stroke = to.emplace_back(std::move(from.back()));
    from.pop_back();
    std::ranges::reverse(stroke);
    VoxelBox box = VoxelBox::none();
    for (Swap& swap : stroke) {
        grid_.swapBrick(swap.corner, swap.brick);
        box = box.joinedWith({swap.corner, swap.corner + VoxelGrid::kBrickSide});
    }
    return box.within(grid_.box());
}

void VoxelEditor::trimHistory() {
    size_t bricks = 0;
    for (const Stroke& stroke : undoStack_)
        bricks += stroke.size();
    for (; undoStack_.size() > 1 && bricks * sizeof(VoxelGrid::Brick) > kHistoryBytes; undoStack_.pop_front())
        bricks -= undoStack_.front().size();
}

} // namespace myriad
