#include "view/voxel_tools.h"

#include <myriad/core/file.h>
#include <myriad/voxel/vox.h>

#include <imgui.h>

#include <algorithm>

namespace myriad::app {
namespace {

constexpr int kMaxRadius = 128;
constexpr std::array kToolNames{"Look", "Fill", "Paint", "Erase", "Pick"};

bool hasMargin(const VoxelGrid& grid) {
    const VoxelBox filled = grid.filledBox();
    return glm::all(
        glm::greaterThanEqual(glm::min(filled.min, grid.size() - filled.end), ivec3(VoxelGrid::kSectorSide / 2)));
}

} // namespace

VoxelTools::VoxelTools(VoxelGrid& grid, std::filesystem::path scene)
    : grid_(grid), editor_(grid), scene_(std::move(scene)) {
    if (!hasMargin(grid))
        grid.addMargin();
}

VoxelBox VoxelTools::processInput(const platform::Input& input, const View& view) {
    VoxelBox changed = processKeys(input);
    const VoxelRay ray = rayThrough(voxelCameraOf(view, grid_), input.cursor);
    hovered_ = isActive() && input.cursor.x >= 0 ? pick(grid_, ray) : VoxelHit();
    if (hovered_)
        drawBrushOutline(view, ray, input.cursor);
    if (isActive() && input.buttons[platform::kLeftButton])
        changed = changed.joinedWith(applyBrush(ray));
    else
        strokeStart_ = {};
    unsaved_ |= changed.count() > 0;
    return changed;
}

VoxelBox VoxelTools::processKeys(const platform::Input& input) {
    for (const auto [key, withControl] : input.presses) {
        undoRequested_ |= withControl && key == 'Z';
        redoRequested_ |= withControl && key == 'Y';
        saveRequested_ |= withControl && key == 'S';
        if (key >= '1' && key < '1' + std::ssize(kToolNames))
            tool_ = static_cast<Tool>(key - '1');
        else if (key == '[' || key == ']')
            radius_ = key == '[' ? radius_ / 2 : std::clamp(2 * radius_, 1, kMaxRadius);
    }
    if (std::exchange(undoRequested_, false))
        return editor_.undo();
    return std::exchange(redoRequested_, false) ? editor_.redo() : VoxelBox::none();
}

VoxelBox VoxelTools::applyBrush(const VoxelRay& ray) {
    if (tool_ == Tool::Pick && hovered_)
        index_ = grid_.at(hovered_.voxel);
    const bool joinsStroke = static_cast<bool>(strokeStart_);
    // A stroke is constrained to its initial plane. Otherwise it would follow the surface that it has just filled or
    // erased.
    const bool onPlane = joinsStroke && tool_ != Tool::Paint;
    if (tool_ == Tool::Pick || (!onPlane && !hovered_))
        return VoxelBox::none();

    ivec3 centre = hovered_.voxel;
    if (onPlane) {
        const dvec3 normal = strokeStart_.normal;
        const dvec3 face = dvec3(strokeStart_.voxel) + glm::max(normal, 0.0);
        const double distance = glm::dot(face - ray.origin, normal) / glm::dot(ray.direction, normal);
        if (!(distance > 0 && distance < 4 * strokeStart_.distance + VoxelGrid::kMaxSide))
            return VoxelBox::none();
        centre = glm::floor(glm::clamp(ray.origin + distance * ray.direction - normal / 2.0, -1e6, 1e6));
    } else if (!joinsStroke) {
        strokeStart_ = hovered_;
    }
    if (std::exchange(lastBrushCentre_, centre) == centre && joinsStroke)
        return VoxelBox::none();
    static constexpr std::array kModes{Brush::Mode::Fill, Brush::Mode::Paint, Brush::Mode::Erase};
    return editor_.apply({kModes[static_cast<size_t>(tool_) - 1],
                          centre + (tool_ == Tool::Fill ? strokeStart_.normal : ivec3(0)), radius_ + 0.25, index_},
                         joinsStroke);
}

void VoxelTools::drawBrushOutline(const View& view, const VoxelRay& ray, vec2 cursor) const {
    const double voxels = (tool_ == Tool::Pick ? 0 : radius_) + 0.5;
    const double depth = hovered_.distance * glm::dot(ray.direction, -view.backward());
    const double pixels =
        voxels * view.pixelsPerMetre() * (view.isPerspective() ? 1 / std::max(depth, 1.0) : grid_.voxelSize);
    ImGui::GetBackgroundDrawList()->AddCircle({cursor.x, cursor.y}, static_cast<float>(pixels), IM_COL32_WHITE, 48, 2);
}

void VoxelTools::drawControls() {
    for (size_t tool = 0; tool < kToolNames.size(); ++tool) {
        if (tool % 3 > 0)
            ImGui::SameLine();
        if (ImGui::RadioButton(kToolNames[tool], tool_ == static_cast<Tool>(tool)))
            tool_ = static_cast<Tool>(tool);
    }
    ImGui::SliderInt("Radius", &radius_, 0, kMaxRadius, "%d voxels",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    drawPalette();
    ImGui::SameLine();
    undoRequested_ |= ImGui::Button("Undo");
    ImGui::SameLine();
    redoRequested_ |= ImGui::Button("Redo");
    ImGui::SameLine();
    saveRequested_ |= ImGui::Button(unsaved_ ? "Save *" : "Save");
    if (hovered_)
        ImGui::Text("Voxel %d, %d, %d has index %d", hovered_.voxel.x, hovered_.voxel.y, hovered_.voxel.z,
                    grid_.at(hovered_.voxel));
}

void VoxelTools::drawPalette() {
    const auto drawSwatch = [&](size_t index) {
        const Srgb color = grid_.palette[index].color;
        return ImGui::ColorButton(fmt::format("Index {}", index).c_str(), ImColor(color.r, color.g, color.b));
    };
    if (drawSwatch(index_))
        ImGui::OpenPopup("Palette");
    if (!ImGui::BeginPopup("Palette"))
        return;
    for (size_t index = 1; index < grid_.palette.size(); ++index) {
        if (index % 16 != 1)
            ImGui::SameLine();
        if (drawSwatch(index)) {
            index_ = static_cast<uint8_t>(index);
            ImGui::CloseCurrentPopup();
        }
    }
    ImGui::EndPopup();
}

const std::filesystem::path& VoxelTools::save() {
    const std::filesystem::path path =
        savePath_.empty() ? findUnusedFileName(scene_.stem().string(), ".vox") : savePath_;
    writeVox(path, grid_);
    unsaved_ = false;
    return savePath_ = path;
}

} // namespace myriad::app
