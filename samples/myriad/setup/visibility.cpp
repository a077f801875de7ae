#include "setup/visibility.h"

#include <myriad/render/exposure.h>

namespace myriad::app {
namespace {

struct PixelCounts {
    size_t surface = 0;
    size_t lit = 0; ///< The number of surface pixels that are lit.

    bool isNearlyAllDark() const { return 50 * lit <= surface; }
};

/// A pixel is dark if it is invisible both at 0 EV and beside the brightest surface. An image that is dim throughout
/// only needs another exposure.
PixelCounts countLitPixels(std::span<const vec4> pixels) {
    float maxRadiance = 0;
    for (const vec4& pixel : pixels)
        if (pixel.a > 0)
            maxRadiance = std::max(maxRadiance, getMaxComponent(vec3(pixel)));
    const float threshold = 0.001F * std::min(maxRadiance, 1.0F);
    PixelCounts counts;
    for (const vec4& pixel : pixels) {
        counts.surface += pixel.a > 0;
        counts.lit += pixel.a > 0 && getMaxComponent(vec3(pixel)) > threshold;
    }
    return counts;
}

/// Returns the pixels of six views along the axes, each from `distance` before `centre`.
std::vector<vec4> renderAxisViews(ViewContext& viewContext, const dvec3& centre, double distance) {
    std::vector<vec4> pixels;
    for (int face = 0; face < 6; ++face) {
        dvec3 direction(0);
        direction[face / 2] = face % 2 == 0 ? 1 : -1;
        viewContext.shot.camera = {.fovDegrees = 90};
        viewContext.shot.camera.lookAt(direction);
        viewContext.shot.camera.eye = centre - distance * direction;
        viewContext.renderFrames(1);
        const Image image = viewContext.view.readLinear();
        pixels.insert(pixels.end(), image.pixels.begin(), image.pixels.end());
    }
    return pixels;
}

/// A dark view is right if the lights show the scene from another side, or if `eye` is in a sealed room.
bool isDarkFromAllAxes(SceneContext& sceneContext, Options options, const dvec3& eye) {
    options.size = uvec2(32);
    options.samples = 1;
    options.spp = 4;
    options.paths = {};
    options.prefersFloatTarget = true;
    ViewContext viewContext(sceneContext, options);
    const Bounds& bounds = sceneContext.getMainBounds();
    if (!countLitPixels(renderAxisViews(viewContext, bounds.centre(), 0.6 * bounds.diagonal())).isNearlyAllDark())
        return false;
    const std::vector<vec4> allDirections = renderAxisViews(viewContext, eye, 0);
    return countLitPixels(allDirections).surface < allDirections.size();
}

bool hasExplicitLighting(const Options& options) {
    return options.environment || options.lights || !options.lightsFiles.empty() || options.sun ||
           options.sunIlluminance;
}

bool hasPointsOrLines(const Scene& scene) {
    return std::ranges::any_of(scene.instances, [&](const Instance& instance) {
        return scene.meshes[instance.mesh].topology != Mesh::Topology::Triangles;
    });
}

} // namespace

Image readForMetering(ViewContext& viewContext) {
    // Within this many EV of the frame's exposure, half floats have enough range for metering.
    constexpr float kMaxErrorEv = 8;
    Image preview = viewContext.view.getRenderer().readPreview();
    const std::optional<float> meteredEv = computeMeteredExposure(preview);
    const bool isInRange = meteredEv && std::abs(*meteredEv - viewContext.shot.exposureEv) < kMaxErrorEv;
    // A preview can miss a small object or a small lit area.
    return isInRange && !countLitPixels(preview.pixels).isNearlyAllDark() ? preview : viewContext.view.readLinear();
}

FrameDiagnosis diagnoseFrame(SceneContext& sceneContext, const Options& options, const Camera& camera,
                             const Image& frame) {
    FrameDiagnosis diagnosis;
    if (!options.rasterizes() && hasPointsOrLines(sceneContext.source))
        diagnosis.warnings.push_back(
            fmt::format("--renderer {} cannot show the scene's points and lines; forward and deferred can",
                        getName(kRendererNames, options.renderer())));

    const PixelCounts counts = countLitPixels(frame.pixels);
    if (counts.surface == 0) {
        if (diagnosis.warnings.empty())
            diagnosis.warnings.emplace_back(sceneContext.source.instances.empty()
                                                ? "the scene has no geometry"
                                                : "the camera sees no surface of the scene");
    } else if (options.show == Show::Color && counts.isNearlyAllDark()) {
        diagnosis.needsDefaultEnvironment =
            !hasExplicitLighting(options) && !chooseEnvironmentPreset(sceneContext.source, options) &&
            !options.initialRenderer && isDarkFromAllAxes(sceneContext, options, camera.eye);
        if (diagnosis.needsDefaultEnvironment)
            diagnosis.warnings.emplace_back(
                "the scene's own lights leave nearly all of it dark, so it gets the default "
                "environment; --environment none turns that off");
        else if (counts.lit == 0 || !hasExplicitLighting(options))
            diagnosis.warnings.push_back(fmt::format("{} of what the camera sees is black; --lights adds lights",
                                                     counts.lit == 0 ? "all" : "nearly all"));
    }
    return diagnosis;
}

float chooseExposure(const Options& options, const Image& frame) {
    constexpr float kMaxUncorrectedEv = 3;
    if (options.exposure.ev || options.show != Show::Color)
        return options.exposure.ev.value_or(0);
    const float meteredEv = computeMeteredExposure(frame).value_or(0);
    if (!options.exposure.alwaysMeters && std::abs(meteredEv) <= kMaxUncorrectedEv)
        return 0;
    fmt::print("metered exposure: {:.1f} EV; --exposure sets another\n", meteredEv);
    std::fflush(stdout);
    return meteredEv;
}

} // namespace myriad::app
