#include "view/stats_overlay.h"

#include "view/overlays.h"

#include <myriad/shaders/render/legend.h>

#include <imgui.h>

#include <algorithm>
#include <numeric>

namespace myriad::app {
namespace {

vec3 getPassColor(size_t pass) {
    return gpu::levelColor(static_cast<uint32_t>(3 * pass));
}

} // namespace

void StatsOverlay::collect(rhi::Device& device, double frameSeconds) {
    frameSeconds_ = glm::mix(frameSeconds_, frameSeconds, std::min(0.05 + 4 * frameSeconds, 1.0));
    secondsSinceMeasurement_ += frameSeconds;
    for (const rhi::Timing& timing : device.takeTimings()) {
        const auto pass = static_cast<size_t>(std::ranges::find(kPasses, timing.name) - kPasses.begin());
        if (pass < kPasses.size())
            pending_[pass] = static_cast<float>(timing.milliseconds);
        if (pass + 1 == kPasses.size())
            history_.push_back(std::exchange(pending_, {}));
        if (history_.size() > kHistoryLength)
            history_.pop_front();
    }
}

void StatsOverlay::draw(ViewContext& viewContext) {
    const float unit = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - unit, unit}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({19 * unit, 0});
    if (ImGui::Begin("Statistics", nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        drawSections(viewContext);
    ImGui::End();
}

void StatsOverlay::drawSections(ViewContext& viewContext) {
    if (ImGui::CollapsingHeader("Time", ImGuiTreeNodeFlags_DefaultOpen) && !history_.empty()) {
        ImGui::Text("%.1f frames per second", 1 / frameSeconds_);
        if (const uint32_t paths = viewContext.view.getRenderer().pathCount(); paths > 0)
            ImGui::Text("%u samples per pixel", paths);
        drawGraph();
    }
    if (!viewContext.view.getAssignment() || !ImGui::CollapsingHeader("Lists", ImGuiTreeNodeFlags_DefaultOpen))
        return;
    if (secondsSinceMeasurement_ > 0.5) {
        clusters_ = viewContext.view.getRenderer().measure();
        secondsSinceMeasurement_ = 0;
    }
    ImGui::Text("%u cells in %u bricks", clusters_.clusters, clusters_.bricks);
    ImGui::Text("%u listed, %u folded", clusters_.references, clusters_.foldedReferences);
    ImGui::Text("Lights per pixel: %.1f (max %u)", clusters_.lightsPerPixel, clusters_.maxList);
    ImGui::Text("%zu MiB, %zu for lighting", viewContext.device.memoryBytes() >> 20U,
                viewContext.getLightingBytes() >> 20U);
}

void StatsOverlay::drawGraph() const {
    // The scale leaves out the slowest few frames, such as those that compile shaders.
    std::vector<float> totals;
    totals.reserve(history_.size());
    for (const Milliseconds& frame : history_)
        totals.push_back(std::reduce(frame.begin(), frame.end()));
    std::ranges::sort(totals);
    const float graphMaxMs = 1.25F * totals[(totals.size() - 1) * 9 / 10];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, 4 * ImGui::GetTextLineHeight());
    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    drawList.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg));
    float left = corner.x + size.x * static_cast<float>(kHistoryLength - history_.size()) / kHistoryLength;
    for (const Milliseconds& frame : history_) {
        float bottom = corner.y + size.y;
        for (size_t pass = 0; pass < frame.size(); ++pass) {
            const float top = std::max(bottom - size.y * frame[pass] / std::max(graphMaxMs, 1e-6F), corner.y);
            drawList.AddRectFilled({left, top}, {left + size.x / kHistoryLength, bottom}, toImGui(getPassColor(pass)));
            bottom = top;
        }
        left += size.x / kHistoryLength;
    }
    ImGui::Dummy(size);

    // Average the last few frames, so that the numbers are stable enough to read.
    const size_t recent = std::min<size_t>(history_.size(), 16);
    for (size_t pass = 0; pass < kPasses.size(); ++pass) {
        float sum = 0;
        for (size_t i = history_.size() - recent; i < history_.size(); ++i)
            sum += history_[i][pass];
        drawLegendEntry(getPassColor(pass),
                        fmt::format("{:<7}{:8.2f} ms", kPasses[pass], sum / static_cast<float>(recent)));
    }
}

} // namespace myriad::app
