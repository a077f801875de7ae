#include "view/controls.h"

#include "setup/view_context.h"

#include <algorithm>

namespace myriad::app {
namespace {

template <class T>
T getNextValue(const Names<T>& names, T value) {
    const auto match = std::ranges::find(names, value, &Names<T>::value_type::second);
    return (match + 1 == names.end() ? names.front() : match[1]).second;
}

} // namespace

const char* const kKeyHelp = "W A S D, Q E  move; Shift is faster\n"
                             "Click         fly: steer, until Esc\n"
                             "Drag          orbit; with Shift, pan\n"
                             "Right drag    look around\n"
                             "Wheel         fly: speed; orbit: zoom\n"
                             "F             fly or orbit\n"
                             "C, Home       next camera, frame all\n"
                             "= -           double, halve the lights\n"
                             "Space, Z      pause, freeze the clipmap\n"
                             "V, X, R       next view, API, renderer\n"
                             "T, G          shadows, path tracer\n"
                             "1 to 5, [ ]   voxel tool, its radius\n"
                             "Ctrl+Z, Y, S  undo, redo, save voxels\n"
                             "P or F12      screenshot\n"
                             "Ctrl+C        copy the command line\n"
                             "H, Ctrl+Q     hide this, quit\n"
                             "Drop a scene or an .hdr on the window.";

void handleKeys(Controls& controls, const platform::Input& input, const Scene& scene) {
    Options& options = controls.options;
    Controls::Requests& requests = controls.requests;
    for (const auto [key, withControl] : input.presses) {
        const uint32_t lights = options.lightCount();
        if (withControl) {
            requests.copyCommand |= key == 'C';
            requests.quit |= key == 'Q';
            continue;
        }
        switch (key) {
        case 'F': controls.rig.isFlyMode = !controls.rig.isFlyMode; break;
        case 'C':
            if (!scene.cameras.empty())
                requests.sceneCamera = (controls.sceneCamera.value_or(-1) + 1) % scene.cameras.size();
            break;
        case platform::kHome: requests.frameScene = true; break;
        case '=': options.lights = std::min(std::max(2 * lights, 1U), getMaxGeneratedLights(scene)); break;
        case '-': options.lights = lights / 2; break;
        case ' ': controls.paused = !controls.paused; break;
        case 'Z': controls.frozen = !controls.frozen; break;
        case 'V': options.show = getNextValue(getAvailableViews(options), options.show); break;
        case 'G':
            switchRenderer(options,
                           options.renderer() == RendererKind::Path ? RendererKind::Forward : RendererKind::Path);
            break;
        case 'T':
            if (options.rasterizes())
                options.shadows = options.shadows != true;
            break;
        case 'R': switchRenderer(options, getNextValue(kRendererNames, options.renderer())); break;
        case 'X': switchApi(options, getNextValue(kApiNames, options.device.api.value_or(rhi::Api::Vulkan))); break;
        case 'P':
        case platform::kF12: requests.screenshot = true; break;
        case 'H': controls.showsPanel = !controls.showsPanel; break;
        default: break;
        }
    }
}

void switchRenderer(Options& options, RendererKind method) {
    options.initialRenderer = options.initialRenderer.value_or(options.renderer());
    options.method = method;
    options.samples = 1;
    options.bounces.reset();
    if (options.shadows == false)
        options.shadows.reset();
    if (!canShow(method, options.show))
        options.show = Show::Color;
}

void switchApi(Options& options, rhi::Api api) {
    options.device.api = api;
    options.device.index.reset();
}

Names<Show> getAvailableViews(const Options& options) {
    Names<Show> views = kShowNames;
    std::erase_if(views, [&](const auto& view) { return !canShow(options.renderer(), view.second); });
    return views;
}

Options Controls::getViewOptions(const Scene& scene) const {
    Options current = options;
    current.exposure = {getExposureEv()};
    if (!scene.rig.clips.empty())
        current.animation = options.animation.value_or("0");
    // The command line must name the environment, if it is not the one that its renderer would choose.
    current.initialRenderer.reset();
    if (const auto preset = chooseEnvironmentPreset(scene, options);
        preset != chooseEnvironmentPreset(scene, current) && options.initialRenderer) {
        current.environment = vec3(0);
        current.environmentPreset = preset;
    }
    const Camera& camera = rig.camera;
    current.view = {.camera = sceneCamera};
    if (!sceneCamera) {
        current.view.eye = camera.eye;
        current.view.target = rig.getPivot();
        (camera.orthoHeight > 0 ? current.view.orthoHeight : current.view.fovDegrees) =
            camera.orthoHeight > 0 ? camera.orthoHeight : camera.fovDegrees;
    }
    return current;
}

} // namespace myriad::app
