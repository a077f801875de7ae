#include "view/panel.h"

#include "diagnostics.h"
#include "setup/clips.h"
#include "setup/view_context.h"

#include <myriad/render/exposure.h>

#include <imgui.h>

#include <algorithm>

namespace myriad::app {
namespace {

template <class T>
bool drawComboBox(const char* label, const Names<T>& names, T& value) {
    const T before = value;
    const auto current = std::ranges::find(names, value, &Names<T>::value_type::second);
    if (!ImGui::BeginCombo(label, current == names.end() ? "other" : current->first.c_str()))
        return false;
    for (const auto& [name, each] : names)
        if (ImGui::Selectable(name.c_str(), each == value))
            value = each;
    ImGui::EndCombo();
    return value != before;
}

bool drawLogSlider(const char* label, uint32_t& value, uint32_t maximum, const char* format = "%u") {
    const uint32_t minimum = 0;
    return ImGui::SliderScalar(label, ImGuiDataType_U32, &value, &minimum, &maximum, format,
                               ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

void drawVoxelControls(Options& options, const SceneSource& source) {
    static const Names<uint32_t> kResolutions{{"128", 128},   {"256", 256},   {"512", 512},
                                              {"1024", 1024}, {"2048", 2048}, {"4096", 4096}};
    if (Traversal traversal = options.voxelTraversal(); drawComboBox("Traversal", kTraversalNames, traversal))
        options.traversal = traversal;
    if (uint32_t voxels = options.voxelResolution(); !source.isVox && drawComboBox("Resolution", kResolutions, voxels))
        options.resolution = voxels;
    if (uint32_t bounces = options.bounceCount(); drawLogSlider("Bounces", bounces, 8))
        options.bounces = bounces;
}

void drawPathControls(Controls& controls) {
    Options& options = controls.options;
    PathOptions& paths = options.paths;
    if (uint32_t bounces = options.bounceCount(); drawLogSlider("Bounces", bounces, 64))
        options.bounces = bounces;
    drawComboBox("Filter", kFilterNames, paths.filter);
    ImGui::Checkbox("Denoise", &paths.denoises);
    const auto pivotDistance = static_cast<float>(glm::distance(controls.rig.getPivot(), controls.rig.camera.eye));
    float focus = paths.focusDistance.value_or(pivotDistance);
    constexpr ImGuiSliderFlags kFlags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
    const bool lensRadiusChanged =
        ImGui::SliderFloat("Lens radius", &paths.lensRadius, 0, pivotDistance / 10, "%.4f m", kFlags);
    if (ImGui::SliderFloat("Focus", &focus, pivotDistance / 50, pivotDistance * 10, "%.3f m", kFlags) ||
        lensRadiusChanged)
        paths.focusDistance = focus;
}

void drawAnimationControls(Controls& controls, const Scene& scene) {
    Options& options = controls.options;
    const std::vector<Clip>& clips = scene.rig.clips;
    const uint32_t current = chooseClip(scene, options);
    const auto addRow = [&](const std::string& value, const std::string& text, uint32_t clip) {
        // A label would take "##" in a clip's name for an ID.
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable(("##" + value).c_str(), clip == current)) {
            options.animation = value;
            options.time = 0;
        }
        ImGui::SameLine(left);
        ImGui::TextUnformatted(text.c_str());
    };
    constexpr size_t kMaxRows = 6;
    const float rowCount = static_cast<float>(std::min(clips.size() + 2, kMaxRows)) + 0.3F;
    if (ImGui::BeginListBox("Clip", {0, rowCount * ImGui::GetTextLineHeightWithSpacing()})) {
        addRow("none", "Rest pose", kNoIndex);
        addRow("all", "All clips", kAllClips);
        for (uint32_t index = 0; index < clips.size(); ++index)
            addRow(std::to_string(index), fmt::format("{} {}", index, clips[index].name), index);
        ImGui::EndListBox();
    }
    const double duration = getClipDuration(scene, current);
    if (auto seconds = static_cast<float>(wrapClipTime({.duration = duration}, options.time));
        ImGui::SliderFloat("Time", &seconds, 0, static_cast<float>(duration), "%.2f s", ImGuiSliderFlags_AlwaysClamp)) {
        options.time = std::min<double>(seconds, duration);
        controls.paused = true;
    }
    if (ImGui::Button(controls.paused ? "Play" : "Pause##clip"))
        controls.paused = !controls.paused;
}

void drawLightControls(Controls& controls, const Scene& scene) {
    Options& options = controls.options;
    if (uint32_t count = options.lightCount(); drawLogSlider("Count", count, getMaxGeneratedLights(scene)))
        options.lights = count;
    if (WorkloadKind kind = options.workloadKind(); drawComboBox("Workload", kWorkloadNames, kind))
        options.workload = kind;
    ImGui::Checkbox("Pause", &controls.paused);
    ImGui::SameLine();
    ImGui::Checkbox("Freeze the clipmap", &controls.frozen);
    drawComboBox("Cell pixels", kCellPixelNames, options.clipmap.cellPixels);
    drawLogSlider("Per cell", options.clipmap.maxLights, gpu::kMaxListLength);
    drawLogSlider("Budget", options.clipmap.budget, 1U << 24U, options.clipmap.budget == 0 ? "default" : "%u");
}

void drawImageControls(Controls& controls, const rhi::DeviceInfo& device) {
    Options& options = controls.options;
    if (RendererKind method = options.renderer(); drawComboBox("Renderer", kRendererNames, method))
        switchRenderer(options, method);
    if (bool on = options.shadows == true; options.rasterizes() && ImGui::Checkbox("Shadows", &on))
        options.shadows = on;
    if (bool on = options.culling.lodPixels > 0; options.rasterizes()) {
        ImGui::SameLine();
        if (ImGui::Checkbox("LOD", &on))
            options.culling.lodPixels = on ? CullingDesc().lodPixels : 0;
        ImGui::SameLine();
        ImGui::Checkbox("Culling", &options.culling.isEnabled);
    }
    drawComboBox("View", getAvailableViews(options), options.show);
    if (float ev = controls.getExposureEv(); ImGui::SliderFloat(
            "Exposure", &ev, controls.meteredEv - 10, controls.meteredEv + 10, "%.1f EV", ImGuiSliderFlags_AlwaysClamp))
        options.exposure = {std::clamp(ev, -kMaxExposureEv, kMaxExposureEv)};
    ImGui::SliderFloat("Vignette", &options.vignette, 0, 2, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    drawComboBox("Tone map", kToneMapNames, options.toneMap);
    ImGui::SliderFloat("Scale", &controls.renderScale, 0.25F, 2, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    if (options.renderer() == RendererKind::Forward)
        drawComboBox("MSAA", kSampleNames, options.samples);
    if (rhi::Api api = device.api; drawComboBox("API", kApiNames, api))
        switchApi(options, api);
    ImGui::Checkbox("Vsync", &controls.vsync);
    ImGui::SameLine();
    controls.requests.screenshot |= ImGui::Button("Screenshot");
    ImGui::SameLine();
    controls.requests.copyCommand |= ImGui::Button("Copy command");
}

void drawCameraControls(Controls& controls, const Scene& scene) {
    if (ImGui::RadioButton("Fly", controls.rig.isFlyMode))
        controls.rig.isFlyMode = true;
    ImGui::SameLine();
    if (ImGui::RadioButton("Orbit", !controls.rig.isFlyMode))
        controls.rig.isFlyMode = false;
    ImGui::SameLine();
    controls.requests.frameScene |= ImGui::Button("Frame all");
    if (int cameraIndex = static_cast<int>(controls.sceneCamera.value_or(0));
        !scene.cameras.empty() &&
        ImGui::SliderInt("Camera index", &cameraIndex, 0, static_cast<int>(scene.cameras.size()) - 1, "%d",
                         ImGuiSliderFlags_AlwaysClamp))
        controls.requests.sceneCamera = cameraIndex;
    if (auto degrees = static_cast<float>(controls.rig.camera.fovDegrees);
        ImGui::SliderFloat("FOV", &degrees, 5, 120, "%.0f deg", ImGuiSliderFlags_AlwaysClamp)) {
        controls.rig.camera.fovDegrees = degrees;
        controls.rig.camera.orthoHeight = 0;
        controls.sceneCamera.reset();
    }
}

void drawSections(Controls& controls, const SceneSource& source, const rhi::DeviceInfo& device, VoxelTools* tools) {
    const Scene& scene = source.scene;
    if (controls.options.renderer() == RendererKind::Voxel &&
        ImGui::CollapsingHeader("Voxels", ImGuiTreeNodeFlags_DefaultOpen)) {
        drawVoxelControls(controls.options, source);
        if (tools)
            tools->drawControls();
    }
    if (controls.options.renderer() == RendererKind::Path &&
        ImGui::CollapsingHeader("Paths", ImGuiTreeNodeFlags_DefaultOpen))
        drawPathControls(controls);
    if (!scene.rig.clips.empty() && ImGui::CollapsingHeader("Animation", ImGuiTreeNodeFlags_DefaultOpen))
        drawAnimationControls(controls, scene);
    if (ImGui::CollapsingHeader("Lights", ImGuiTreeNodeFlags_DefaultOpen))
        drawLightControls(controls, scene);
    if (ImGui::CollapsingHeader("Image", ImGuiTreeNodeFlags_DefaultOpen))
        drawImageControls(controls, device);
    if (ImGui::CollapsingHeader("Camera"))
        drawCameraControls(controls, scene);
    if (ImGui::CollapsingHeader("Keys"))
        ImGui::TextUnformatted(kKeyHelp);
}

} // namespace

void drawPanel(Controls& controls, const SceneSource& source, const rhi::DeviceInfo& device, VoxelTools* tools) {
    const float unit = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({unit, unit});
    ImGui::SetNextWindowSizeConstraints({23 * unit, 0}, {23 * unit, ImGui::GetIO().DisplaySize.y - 2 * unit});
    if (ImGui::Begin("Myriad", nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        ImGui::TextWrapped("%s", describe(device).c_str());
        ImGui::PushItemWidth(13 * unit);
        drawSections(controls, source, device, tools);
        ImGui::PopItemWidth();
    }
    ImGui::End();
}

} // namespace myriad::app
