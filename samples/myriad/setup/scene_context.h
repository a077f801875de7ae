#pragma once

#include "setup/scene_source.h"

namespace myriad::app {

/// Returns the scene's camera or one that frames it, with the options' changes. Throws UsageError.
Camera chooseCamera(const Scene& scene, const Options& options);

/// Returns the built-in environment that `options` name, or that `scene` gets because nothing else lights it.
std::optional<EnvironmentPreset> chooseEnvironmentPreset(const Scene& scene, const Options& options);

/// Returns how many lights can be generated beside those of `scene`.
uint32_t getMaxGeneratedLights(const Scene& scene);

/// A RenderScene with the lights, the sun and the environment that the options describe.
class SceneContext {
public:
    /// `loaded` and `grid` must outlive it. Without `grid`, the scene is voxelized if a renderer needs that.
    SceneContext(rhi::Device& gpu, const Scene& loaded, const Options& options, const VoxelGrid* grid = nullptr,
                 Progress onUpload = {});

    /// Changes the parts of the scene in which `options` differ from the last ones.
    void apply(const Options& options);
    /// Records moving the generated lights to their positions at `seconds`.
    void moveLights(double seconds);
    /// Plays `clip` at `seconds`.
    void advanceClip(double seconds);

    /// Returns `bounds` without stray geometry.
    const Bounds& getMainBounds();
    bool containsEye() const { return bounds.contains(shot.camera.eye); }

    rhi::Device& device;
    const Scene& source;
    Bounds bounds;
    Shot shot; ///< The initial Shot of each view.
    RenderScene scene;
    std::optional<Workload> workload;
    uint32_t clip = kNoIndex; ///< As in ClipTime.

private:
    void applyGeneratedLights(const Options& options);
    void applyEnvironment(const Options& options);
    float chooseEmitterRadius(uint32_t lightCount);

    const VoxelGrid* grid_;
    bool hasActor_ = false;
    std::optional<Bounds> mainBounds_;
    /// The count, kind and seed of the generated lights. It is empty after a failed change.
    std::optional<std::tuple<uint32_t, WorkloadKind, uint32_t>> generatedLights_;
    std::optional<double> lightsTime_;
    /// The preset or the file of the scene's current panorama.
    std::pair<std::optional<EnvironmentPreset>, std::filesystem::path> panoramaSource_;
};

} // namespace myriad::app
