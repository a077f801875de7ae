#pragma once

#include <myriad/render/animator.h>
#include <myriad/render/environment_map.h>
#include <myriad/trace/trace_panorama.h>
#include <myriad/trace/trace_scene.h>
#include <myriad/voxel/gpu_voxels.h>
#include <myriad/voxel/shadow_grid.h>

namespace myriad {

/// The light from beyond the scene, which is also its background.
struct Environment {
    vec3 radiance{0}; ///< The radiance of a uniform environment, or the factor of `panorama`.
    /// Equirectangular radiance, with +Y at its top and -Z in its middle.
    std::shared_ptr<const Image> panorama;
    float backdrop = 1; ///< Scales the environment where the camera sees it directly.

    bool operator==(const Environment&) const = default;
};

/// What the rasterizer's shadow rays traverse. The grid is static, so the BVH replaces it once the scene is edited or
/// path traced.
enum class ShadowStructure {
    Automatic, ///< The BVH, except on NVIDIA's OpenGL and OpenGL ES, and on Intel's Ivy Bridge to Broadwell.
    Bvh,
    Grid,
};

struct RenderSceneDesc {
    size_t extraLightCapacity = 1024; ///< The initial capacity of the light pool, beyond the scene's lights.
    float emitterRadius = LightPoolDesc().emitterRadius; ///< As in LightPoolDesc.
    ShadowStructure shadowStructure = ShadowStructure::Automatic;
    ShadowGridDesc shadowGrid;
    Progress onUpload; ///< Receives the completed fraction of the upload of textures, and may use the device.
};

/// What the voxel renderer draws.
struct VoxelSource {
    /// A grid that outlives its use. If it is null, the scene's triangles are voxelized, and again after each edit.
    const VoxelGrid* grid = nullptr;
    uint32_t resolution = 1024; ///< For that, the number of voxels along the scene's longest side.
    Traversal traversal = Traversal::BoxGrid;

    bool operator==(const VoxelSource&) const = default;
};

/// Everything that RenderViews draw: a mutable GpuScene, the punctual lights and the environment. It creates textures,
/// ray structures and voxels when a view first needs them, and keeps them up to date with the edits.
class RenderScene final : private ShadowCaster {
public:
    /// Creates a scene with the content of `scene`, including its lights. `device` must outlive it.
    explicit RenderScene(rhi::Device& device, Scene scene = {}, const RenderSceneDesc& desc = {});
    /// Does the same without a copy. `scene` must not change afterwards.
    RenderScene(rhi::Device& device, std::shared_ptr<const Scene> scene, const RenderSceneDesc& desc = {});

    /// Returns the geometry, materials and directional lights, for editing.
    GpuScene& getGpuScene() { return gpuScene_; }
    /// Returns the punctual lights, for editing.
    LightPool& getLights() { return lights_; }
    /// Returns the IDs of the constructor's scene.
    const RenderSceneIds& getInitialIds() const { return initialIds_; }

    /// Merges `scene` and its lights, transformed by `worldFromScene`.
    RenderSceneIds addScene(Scene scene, const dmat4& worldFromScene = dmat4(1));
    /// Returns the animator of the actors, for playing their clips.
    Animator& getAnimator() { return animator_; }
    /// Returns the constructor's scene as an actor.
    ActorId getInitialActor();
    /// Adds a copy of `model` that can be animated on its own, in its rest pose. `model` must not change afterwards.
    /// The copies of one model share its meshes, materials and images, unless its clips change materials.
    ActorId addActor(const std::shared_ptr<const Scene>& model, const dmat4& worldFromModel = dmat4(1));
    /// Removes an actor's instances and lights. Its meshes stay for the model's next copy.
    void removeActor(ActorId actor) { animator_.remove(actor); }
    /// Adds a light, and grows the pool if it is full.
    LightId addLight(const Light& light);
    /// Makes all light IDs stale, and leaves only the lights of the constructor's scene, with space for `extraCapacity`
    /// more.
    void resetLights(size_t extraCapacity, float emitterRadius);

    void setEnvironment(Environment environment);
    const Environment& getEnvironment() const { return environment_; }

    void setVoxelSource(const VoxelSource& source);
    /// Returns the voxels on the GPU. Call GpuVoxels::update after an edit of VoxelSource::grid.
    GpuVoxels& prepareVoxels();
    /// Returns the current scene for the caller's own rays, as the path tracer has it.
    const TraceScene& prepareTraceScene();
    /// These return the environment's panorama for the rasterizer and for the path tracer, or null if it has none.
    const EnvironmentMap* prepareEnvironmentMap();
    const TracePanorama* prepareTracePanorama();

private:
    friend class RenderView;

    /// Each grows when the object that it names is replaced, which its users must notice.
    struct Generations {
        uint64_t lights = 0, environment = 0, voxels = 0;
    };

    /// Merges `scene`, with the meshes of `sharedIds` if that is not null.
    RenderSceneIds merge(const std::shared_ptr<const Scene>& scene, const dmat4& worldFromScene,
                         const SceneIds* sharedIds);
    void prepareTextures() { gpuScene_.uploadTextures(desc_.onUpload); }
    const ShadowCaster& prepareShadows();
    Occluders getOccluders() const override;
    SceneBvh& prepareBvh();
    bool isEdited() const { return gpuScene_.getVersion() != initialVersion_; }
    void resetLightPool(size_t capacity, float emitterRadius);
    void addInitialLights();
    void reserveLights(size_t count);

    rhi::Device& device_;
    RenderSceneDesc desc_;
    std::shared_ptr<const Scene> initialScene_;
    GpuScene gpuScene_;
    RenderSceneIds initialIds_;
    uint64_t initialVersion_;
    LightPool lights_;
    Animator animator_{gpuScene_, lights_};
    std::optional<ActorId> initialActor_;
    std::map<std::shared_ptr<const Scene>, SceneIds> modelIds_; ///< Of the first copy of each actor's model.
    Environment environment_;
    std::optional<EnvironmentMap> environmentMap_;
    std::optional<TracePanorama> tracePanorama_;
    std::optional<ShadowGrid> shadowGrid_;
    std::optional<SceneBvh> bvh_;
    std::optional<TraceScene> traceScene_;
    VoxelSource voxelSource_;
    std::optional<VoxelGrid> voxelizedGrid_;
    uint64_t voxelizedVersion_ = 0;
    std::optional<GpuVoxels> voxels_;
    Generations generations_;
};

} // namespace myriad
