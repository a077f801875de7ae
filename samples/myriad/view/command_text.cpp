#include "view/command_text.h"

#include <algorithm>
#include <cstring>

namespace myriad::app {
namespace {

std::string quoteForShell(const std::filesystem::path& path) {
    std::string text = (path.string().starts_with('-') ? "./" : "") + path.string();
    if (std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) || std::strchr("./_-", c); }))
        return text;
    std::string quoted = "'";
    for (const char c : text)
        quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

std::string formatTriple(const dvec3& v) {
    return fmt::format("{:.10g},{:.10g},{:.10g}", v.x, v.y, v.z);
}

} // namespace

std::string formatRenderCommand(const Options& options) {
    const Options defaults;
    std::string text = "myriad render " + quoteForShell(options.scene);
    const auto add = [&](const char* name, const auto& value) { text += fmt::format(" --{}={}", name, value); };
    const auto addIfChanged = [&](const char* name, const auto& value, const auto& defaultValue) {
        if (value != defaultValue)
            add(name, value);
    };
    const auto addIfSet = [&](const char* name, const auto& value, auto toText) {
        if (value)
            add(name, toText(*value));
    };

    addIfSet("scene", options.sceneIndex, std::identity());
    for (const std::filesystem::path& directory : options.allowedFolders)
        add("allow-folder", quoteForShell(directory));
    addIfSet("api", options.device.api, rhi::nameOf);
    addIfSet("device", options.device.index, std::identity());
    add("size", fmt::format("{}x{}", options.imageSize().x, options.imageSize().y));
    addIfSet("camera", options.view.camera, std::identity());
    addIfSet("eye", options.view.eye, formatTriple);
    addIfSet("target", options.view.target, formatTriple);
    addIfSet("fov", options.view.fovDegrees, std::identity());
    addIfSet("ortho", options.view.orthoHeight, std::identity());

    for (const std::filesystem::path& file : options.lightsFiles)
        add("lights", quoteForShell(file));
    addIfSet("lights", options.lights, std::identity());
    addIfSet("workload", options.workload, [](WorkloadKind kind) { return getName(kWorkloadNames, kind); });
    addIfChanged("seed", options.seed, defaults.seed);
    addIfChanged("time", static_cast<float>(options.time), 0.0F);
    addIfSet("animation", options.animation, quoteForShell);
    if (options.environmentPreset)
        add("environment", getName(kEnvironmentNames, *options.environmentPreset));
    else if (!options.environmentFile.empty())
        add("environment", quoteForShell(options.environmentFile));
    else
        addIfSet("environment", options.environment, formatTriple);

    addIfSet("renderer", options.method, [](RendererKind method) { return getName(kRendererNames, method); });
    addIfSet("shadows", options.shadows, [](bool on) { return getName(kSwitchNames, on); });
    addIfChanged("shadow-rays", options.shadowRays, defaults.shadowRays);
    addIfSet("shadow-structure", options.shadowStructure,
             [](ShadowStructure structure) { return getName(kShadowStructureNames, structure); });
    addIfChanged("shadow-resolution", options.shadowResolution, defaults.shadowResolution);
    addIfChanged("tile-lights", getName(kSwitchNames, options.tileLights), getName(kSwitchNames, defaults.tileLights));
    addIfSet("traversal", options.traversal, [](Traversal traversal) { return getName(kTraversalNames, traversal); });
    addIfSet("resolution", options.resolution, std::identity());
    addIfSet("bounces", options.bounces, std::identity());
    addIfSet("sun", options.sun, formatTriple);
    addIfSet("sun-illuminance", options.sunIlluminance, std::identity());
    if (const PathOptions& paths = options.paths; options.renderer() == RendererKind::Path) {
        addIfChanged("filter", getName(kFilterNames, paths.filter), getName(kFilterNames, defaults.paths.filter));
        addIfChanged("denoise", getName(kSwitchNames, paths.denoises), getName(kSwitchNames, false));
        addIfChanged("first-sample", paths.firstSample, defaults.paths.firstSample);
        addIfChanged("lens-radius", paths.lensRadius, 0.0F);
        addIfSet("focus", paths.focusDistance, std::identity());
        addIfChanged("aperture", paths.blades, 0U);
        addIfChanged("aperture", quoteForShell(paths.apertureFile), std::string());
    }
    addIfChanged("lod", getName(kLodNames, options.culling.lodPixels), getName(kLodNames, defaults.culling.lodPixels));
    addIfChanged("culling", getName(kSwitchNames, options.culling.isEnabled), getName(kSwitchNames, true));
    addIfSet("visibility-buffer", options.usesVisibilityBuffer, [](bool on) { return getName(kSwitchNames, on); });
    addIfChanged("vignette", options.vignette, defaults.vignette);
    addIfChanged("assign", getName(kAssignNames, options.assign), getName(kAssignNames, defaults.assign));
    addIfChanged("cell-pixels", options.clipmap.cellPixels, defaults.clipmap.cellPixels);
    addIfChanged("max-lights", options.clipmap.maxLights, defaults.clipmap.maxLights);
    addIfChanged("budget", options.clipmap.budget, defaults.clipmap.budget);
    addIfChanged("show", getName(kShowNames, options.show), getName(kShowNames, defaults.show));
    addIfChanged("msaa", options.samples, defaults.samples);
    addIfSet("exposure", options.exposure.ev, std::identity());
    addIfChanged("tonemap", getName(kToneMapNames, options.toneMap), getName(kToneMapNames, defaults.toneMap));
    return text + " -o view.png";
}

} // namespace myriad::app
