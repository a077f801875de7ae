#include "view/overlays.h"

#include <myriad/shaders/render/legend.h>

#include <fmt/format.h>

#include <cstdio>

namespace myriad::app {
namespace {

/// `anchor` ranges from (0, 0), the top left corner of the display, to (1, 1). The caller must call ImGui::End.
void beginOverlay(const char* name, vec2 anchor) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const vec2 margin(ImGui::GetFontSize());
    const vec2 position = glm::mix(margin, vec2(size.x, size.y) - margin, anchor);
    ImGui::SetNextWindowPos({position.x, position.y}, ImGuiCond_Always, {anchor.x, anchor.y});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
}

} // namespace

ImColor toImGui(const vec3& color) {
    return {color.r, color.g, color.b};
}

void drawLegendEntry(const vec3& color, const std::string& label) {
    const float side = ImGui::GetTextLineHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + side, corner.y + side}, toImGui(color));
    ImGui::Dummy({side, side});
    ImGui::SameLine();
    ImGui::TextUnformatted(label.c_str());
}

void drawLegend(Show show) {
    if (show == Show::Color || show == Show::Albedo)
        return;
    beginOverlay("Legend", {1, 1});
    if (show == Show::Normal) {
        drawLegendEntry({1, 0.5, 0.5}, "faces +X");
        drawLegendEntry({0.5, 1, 0.5}, "faces +Y");
        drawLegendEntry({0.5, 0.5, 1}, "faces +Z");
    } else if (show == Show::Depth) {
        drawLegendEntry(vec3(0), "zero depth, or background");
        drawLegendEntry(vec3(1), "the scene's far side");
    } else if (show == Show::Clusters) {
        drawLegendEntry({0.8, 0.5, 0.7}, "one colour per cell");
        drawLegendEntry(vec3(0.15), "no list: unmarked, or no light");
    } else if (show == Show::Levels) {
        for (uint32_t level = 0; level < 7; ++level)
            drawLegendEntry(gpu::levelColor(level),
                            fmt::format("level {}: cells {} times the finest", level, 1U << level));
    } else if (show == Show::LightCount || show == Show::Steps) {
        for (const float count : {0.0F, 4.0F, 16.0F, 64.0F, 256.0F, 1023.0F})
            drawLegendEntry(gpu::lightCountColor(count),
                            fmt::format("{} {}", count, show == Show::Steps ? "steps" : "lights listed"));
    } else if (show == Show::Voxel) {
        drawLegendEntry({1, 0.2, 0.2}, "X, which wraps every 32 voxels");
        drawLegendEntry({0.2, 1, 0.2}, "Y");
        drawLegendEntry({0.2, 0.2, 1}, "Z");
    } else {
        drawLegendEntry(gpu::budgetColor(0), "nothing is folded");
        for (const float fraction : {0.01F, 0.5F, 1.0F})
            drawLegendEntry(gpu::budgetColor(fraction), fmt::format("{:.0f}% of the light is folded", 100 * fraction));
    }
    ImGui::End();
}

void drawProgress(const std::string& what, double fraction) {
    beginOverlay("Progress", {0.5F, 0.5F});
    ImGui::TextUnformatted(what.c_str());
    ImGui::ProgressBar(static_cast<float>(fraction), {20 * ImGui::GetFontSize(), 0});
    ImGui::End();
}

void drawWarning(const char* text) {
    beginOverlay("Warning", {0.5F, 0});
    ImGui::TextColored({1, 0.4F, 0.3F, 1}, "%s", text);
    ImGui::End();
}

void Notification::showInfo(const std::string& text) {
    text_ = text;
    secondsLeft_ = 3;
    fmt::print("{}\n", text);
    std::fflush(stdout);
}

void Notification::showError(const std::string& text) {
    text_ = text;
    secondsLeft_ = 10;
    fmt::print(stderr, "myriad: {}\n", text);
}

void Notification::draw(double frameSeconds) {
    secondsLeft_ -= frameSeconds;
    if (secondsLeft_ <= 0)
        return;
    beginOverlay("Notice", {0.5F, 1});
    ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x / 2);
    ImGui::TextUnformatted(text_.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace myriad::app
