#include "setup/scene_context.h"

#include "progress_bar.h"
#include "setup/clips.h"

#include <myriad/core/image_file.h>
#include <myriad/scene/framing.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/main_bounds.h>
#include <myriad/scene/panoramas.h>

#include <algorithm>

namespace myriad::app {
namespace {

/// Repeats the rows of a tiny panorama. Filtering between rows that are many degrees tall would move light across the
/// horizon.
Image readPanorama(const std::filesystem::path& path) {
    constexpr uint32_t kMinRowCount = 32;
    Image image = readImage(path);
    const uint32_t factor = kMinRowCount / image.size.y;
    if (factor <= 1)
        return image;
    Image upsampled({image.size.x, image.size.y * factor});
    for (uint32_t y = 0; y < upsampled.size.y; ++y)
        std::copy_n(&image.at(0, y / factor), image.size.x, &upsampled.at(0, y));
    return upsampled;
}

Image loadPanorama(std::optional<EnvironmentPreset> preset, const std::filesystem::path& file) {
    if (!preset)
        return readPanorama(file);
    return preset == EnvironmentPreset::Studio ? studioPanorama() : skyPanorama();
}

RenderSceneDesc describeScene(const Options& options, Progress onUpload) {
    return {.extraLightCapacity = 0,
            .shadowStructure = options.shadowStructure.value_or(
                options.shadowResolution > 0 ? ShadowStructure::Grid : ShadowStructure::Automatic),
            .shadowGrid = {options.shadowResolution},
            .onUpload = std::move(onUpload)};
}

} // namespace

Camera chooseCamera(const Scene& scene, const Options& options) {
    if (options.view.camera && *options.view.camera >= scene.cameras.size())
        throw UsageError("--camera {}: {} has {} cameras, numbered from 0", *options.view.camera,
                         options.scene.string(), scene.cameras.size());
    const bool usesSceneCamera = options.view.camera || (!scene.cameras.empty() && !options.view.eye);
    const uint32_t clip = chooseClip(scene, options);
    Camera camera = usesSceneCamera ? scene.cameras[options.view.camera.value_or(0)] : Camera();
    if (usesSceneCamera && clip != kNoIndex)
        camera = evaluatePose(scene, options).computeCamera(options.view.camera.value_or(0));
    if (options.view.fovDegrees) {
        camera.fovDegrees = *options.view.fovDegrees;
        camera.orthoHeight = 0;
    }
    camera.orthoHeight = options.view.orthoHeight.value_or(camera.orthoHeight);
    if (!usesSceneCamera && !options.view.eye) {
        const double aspect = static_cast<double>(options.imageSize().x) / options.imageSize().y;
        camera =
            clip == kNoIndex ? frameScene(scene, camera, aspect) : frameScene(sweepClip(scene, clip), camera, aspect);
    }
    camera.eye = options.view.eye.value_or(camera.eye);
    if (options.view.target || (options.view.eye && !usesSceneCamera)) {
        const dvec3 target = options.view.target ? *options.view.target : computeMainBounds(scene).centre();
        if (target == camera.eye)
            throw UsageError("--target: it is where the eye is, so the camera has no direction");
        camera.lookAt(target);
    }
    return camera;
}

std::optional<EnvironmentPreset> chooseEnvironmentPreset(const Scene& scene, const Options& options) {
    if (options.environment || options.lightCount() > 0 || !options.lightsFiles.empty())
        return options.environmentPreset;
    const auto isEmissive = [&](const Instance& instance) {
        return scene.materials[scene.meshes[instance.mesh].material].emissive != vec3(0);
    };
    // Emissive surfaces light a scene only for the path tracer.
    const RendererKind renderer = options.initialRenderer.value_or(options.renderer());
    const bool hasLights = !scene.lights.empty() || !scene.directionalLights.empty() ||
                           (renderer == RendererKind::Path && std::ranges::any_of(scene.instances, isEmissive));
    if (hasLights && !options.forcesDefaultEnvironment)
        return std::nullopt;
    return renderer == RendererKind::Voxel ? EnvironmentPreset::Sky : EnvironmentPreset::Studio;
}

uint32_t getMaxGeneratedLights(const Scene& scene) {
    return static_cast<uint32_t>(kMaxLights - std::min<size_t>(scene.lights.size(), kMaxLights));
}

SceneContext::SceneContext(rhi::Device& gpu, const Scene& loaded, const Options& options, const VoxelGrid* grid,
                           Progress onUpload)
    : device(gpu), source(loaded), bounds(loaded.bounds()), shot{.camera = chooseCamera(loaded, options),
                                                                 .exposureEv = options.exposure.ev.value_or(0),
                                                                 .toneMap = options.toneMap,
                                                                 .onProgress = showProgress,
                                                                 .vignette = options.vignette},
      scene(gpu, borrowScene(loaded), describeScene(options, std::move(onUpload))), grid_(grid),
      generatedLights_({0, options.workloadKind(), options.seed}) {}

void SceneContext::apply(const Options& options) {
    applyGeneratedLights(options);
    applyEnvironment(options);
    clip = chooseClip(source, options);
    advanceClip(options.time);
    scene.setVoxelSource({grid_, options.voxelResolution(), options.voxelTraversal()});
}

void SceneContext::moveLights(double seconds) {
    if (workload && std::exchange(lightsTime_, seconds) != seconds)
        workload->move(seconds);
}

void SceneContext::advanceClip(double seconds) {
    // A scene that is never animated needs no actor.
    hasActor_ |= clip != kNoIndex;
    if (hasActor_)
        scene.getAnimator().setPlayback(scene.getInitialActor(), {{clip, clip == kNoIndex ? 0 : seconds}});
}

const Bounds& SceneContext::getMainBounds() {
    return mainBounds_ ? *mainBounds_ : mainBounds_.emplace(computeMainBounds(source));
}

void SceneContext::applyGeneratedLights(const Options& options) {
    const uint32_t count = options.lightCount();
    const std::tuple requested(count, options.workloadKind(), options.seed);
    if (std::exchange(generatedLights_, std::nullopt) != requested) {
        requireAtMost(kMaxLights, source.lights.size() + count, "lights");
        workload.reset();
        lightsTime_.reset();
        scene.resetLights(count, chooseEmitterRadius(count));
        if (count > 0)
            workload.emplace(device, scene.getLights(), source,
                             WorkloadDesc{options.workloadKind(), count, options.seed, getMainBounds()});
    }
    generatedLights_ = requested;
}

void SceneContext::applyEnvironment(const Options& options) {
    const std::optional<EnvironmentPreset> preset = chooseEnvironmentPreset(source, options);
    Environment environment{options.environment.value_or(vec3(0)), scene.getEnvironment().panorama};
    const std::pair panoramaSource(preset, options.environmentFile);
    if (!preset && options.environmentFile.empty())
        environment.panorama.reset();
    else if (panoramaSource != panoramaSource_)
        environment.panorama = std::make_shared<const Image>(loadPanorama(preset, options.environmentFile));
    panoramaSource_ = panoramaSource;

    // Little daylight reaches an interior, so a camera inside the scene gets more of it.
    const float daylight = containsEye() ? 4 : 1;
    if (preset) {
        environment.radiance = vec3(preset == EnvironmentPreset::Sky ? daylight : 1);
        // A grey model would vanish against an undimmed studio.
        environment.backdrop = preset == EnvironmentPreset::Sky ? 1 / daylight : 0.1F;
    }
    scene.setEnvironment(std::move(environment));

    // The scene's own come first, and may be animated.
    const auto own = scene.getGpuScene().directionalLights().first(source.directionalLights.size());
    std::vector<DirectionalLight> lights(own.begin(), own.end());
    if (options.sun ? *options.sun != vec3(0) : preset == EnvironmentPreset::Sky || options.sunIlluminance)
        lights.push_back({options.sun ? -*options.sun : kSun.direction,
                          options.sunIlluminance ? vec3(*options.sunIlluminance) : kSun.illuminance * daylight});
    scene.getGpuScene().setDirectionalLights(std::move(lights));
}

// Generated lights shrink with a small model, so their emitters must too, or those would soften all of their light.
float SceneContext::chooseEmitterRadius(uint32_t lightCount) {
    constexpr double kMinBuildingDiagonal = 25;
    constexpr double kRadiiPerSpacing = 50;
    const float defaultRadius = LightPoolDesc().emitterRadius;
    if (lightCount == 0 || getMainBounds().diagonal() >= kMinBuildingDiagonal)
        return defaultRadius;
    const double spacing = std::cbrt(getMainBounds().thickened().volume() / lightCount);
    return std::clamp(static_cast<float>(spacing / kRadiiPerSpacing), 1e-12F, defaultRadius);
}

} // namespace myriad::app
