#include "options.h"

#include <myriad/core/file.h>

namespace myriad::app {

RendererKind Options::renderer() const {
    return method.value_or(isVoxFile(scene) ? RendererKind::Voxel : RendererKind::Forward);
}

bool isPanorama(const std::filesystem::path& path) {
    const std::string kind = getLowercaseExtension(path);
    return kind == ".hdr" || kind == ".exr" || kind == ".pfm";
}

bool isVoxFile(const std::filesystem::path& path) {
    return getLowercaseExtension(path) == ".vox";
}

Options adaptToDevice(const rhi::DeviceInfo& device, Options options) {
    struct DemoPreset {
        uint32_t lights;
        uvec2 size;
    };
    // Indexed by DeviceKind. A discrete GPU could run more lights, but their smaller ranges would leave the scene dark.
    static constexpr std::array<DemoPreset, 3> kDemoPresets{
        {{100'000, {1920, 1080}}, {20'000, {1280, 720}}, {4'000, {960, 540}}}};
    if (options.demo) {
        const DemoPreset& preset = kDemoPresets[static_cast<size_t>(device.kind)];
        options.size = options.size.value_or(preset.size);
        if (options.lightsFiles.empty())
            options.lights = options.lights.value_or(preset.lights);
        // Shadows exceed the frame budget of other devices. Deferred shading traces them faster, from compute shaders.
        if (device.kind == rhi::DeviceKind::Discrete && !options.shadows && options.rasterizes()) {
            options.shadows = true;
            options.method =
                options.method.value_or(options.samples == 1 ? RendererKind::Deferred : RendererKind::Forward);
        }
    }
    return options;
}

bool canShow(RendererKind method, Show show) {
    if (method == RendererKind::Path)
        return show == Show::Color || show == Show::Albedo || show == Show::Normal || show == Show::Depth;
    return method == RendererKind::Voxel || (show != Show::Steps && show != Show::Voxel);
}

void validateRendererOptions(const Options& options) {
    if (!canShow(options.renderer(), options.show))
        throw UsageError("--show {}: --renderer {} has no such view", getName(kShowNames, options.show),
                         getName(kRendererNames, options.renderer()));
    if (options.renderer() != RendererKind::Path && options.paths != PathOptions())
        throw UsageError("--renderer {}: only path has a lens, --filter, --denoise and --first-sample",
                         getName(kRendererNames, options.renderer()));
    if (options.renderer() != RendererKind::Forward && options.samples > 1)
        throw UsageError("--msaa: only --renderer forward has it");
    if (!options.rasterizes() && options.shadows == false)
        throw UsageError("--shadows off: --renderer {} always traces them",
                         getName(kRendererNames, options.renderer()));
}

} // namespace myriad::app
