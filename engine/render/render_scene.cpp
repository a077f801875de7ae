#include <myriad/render/render_scene.h>

#include <myriad/scene/limits.h>
#include <myriad/voxel/voxelize.h>

namespace myriad {
namespace {

/// On Intel's Ivy Bridge to Broadwell, the shadow kernels spill registers with the BVH, and not with the grid.
bool prefersShadowGrid(const rhi::DeviceInfo& device) {
    const auto isGeneration = [&](const char* tag) { return device.name.find(tag) != std::string::npos; };
    return hasSlowLocalArrays(device) || isGeneration("(IVB ") || isGeneration("(HSW ") || isGeneration("(BDW ");
}

size_t computeLightCapacity(const Scene& scene, size_t extraCapacity) {
    requireAtMost(kMaxLights, scene.lights.size(), "lights");
    return std::min<size_t>(scene.lights.size() + extraCapacity, kMaxLights);
}

} // namespace

RenderScene::RenderScene(rhi::Device& device, Scene scene, const RenderSceneDesc& desc)
    : RenderScene(device, std::make_shared<const Scene>(std::move(scene)), desc) {}

RenderScene::RenderScene(rhi::Device& device, std::shared_ptr<const Scene> scene, const RenderSceneDesc& desc)
    : device_(device), desc_(desc), initialScene_(std::move(scene)),
      gpuScene_(device, GpuSceneDesc{.defersTextures = true}), initialIds_{gpuScene_.addScene(initialScene_)},
      initialVersion_(gpuScene_.getVersion()),
      lights_(device, {computeLightCapacity(*initialScene_, desc.extraLightCapacity), originNear(gpuScene_.bounds()),
                       desc.emitterRadius}) {
    addInitialLights();
    if (desc.shadowStructure == ShadowStructure::Automatic)
        desc_.shadowStructure =
            prefersShadowGrid(device.info()) && initialScene_->triangleCount() <= ShadowGrid::kMaxTriangles
                ? ShadowStructure::Grid
                : ShadowStructure::Bvh;
}

RenderSceneIds RenderScene::addScene(Scene scene, const dmat4& worldFromScene) {
    return merge(std::make_shared<const Scene>(std::move(scene)), worldFromScene, nullptr);
}

ActorId RenderScene::getInitialActor() {
    if (!initialActor_)
        initialActor_ = animator_.add(initialScene_, initialIds_, dmat4(1));
    return *initialActor_;
}

ActorId RenderScene::addActor(const std::shared_ptr<const Scene>& model, const dmat4& worldFromModel) {
    const auto known = modelIds_.find(model);
    const bool sharesMeshes =
        known != modelIds_.end() && model->rig.materialBindings.empty() &&
        std::ranges::all_of(known->second.meshes, [&](MeshId mesh) { return gpuScene_.contains(mesh); });
    RenderSceneIds ids = merge(model, worldFromModel, sharesMeshes ? &known->second : nullptr);
    if (!sharesMeshes)
        modelIds_[model] = {{}, ids.meshes, ids.firstMaterial, ids.firstImage};
    return animator_.add(model, std::move(ids), worldFromModel);
}

RenderSceneIds RenderScene::merge(const std::shared_ptr<const Scene>& scene, const dmat4& worldFromScene,
                                  const SceneIds* sharedIds) {
    reserveLights(scene->lights.size());
    const auto firstDirectionalLight = static_cast<uint32_t>(gpuScene_.directionalLights().size());
    RenderSceneIds ids{sharedIds ? gpuScene_.addCopy(*scene, *sharedIds, worldFromScene)
                                 : gpuScene_.addScene(scene, worldFromScene, desc_.onUpload),
                       {},
                       firstDirectionalLight};
    // A scene that starts empty gets the origin of its first content.
    if (lights_.activeLimit() == 0 && lights_.origin() != originNear(gpuScene_.bounds()))
        resetLightPool(lights_.getCapacity(), desc_.emitterRadius);
    for (const Light& light : scene->lights)
        ids.lights.push_back(lights_.add(transformLight(light, worldFromScene)));
    return ids;
}

LightId RenderScene::addLight(const Light& light) {
    reserveLights(1);
    return lights_.add(light);
}

void RenderScene::resetLights(size_t extraCapacity, float emitterRadius) {
    resetLightPool(computeLightCapacity(*initialScene_, extraCapacity), emitterRadius);
    addInitialLights();
    if (initialActor_ && animator_.actors_.contains(*initialActor_)) {
        Actor& actor = animator_.edit(*initialActor_);
        actor.ids.lights = initialIds_.lights;
        actor.hasMoved = true;
    }
}

void RenderScene::setEnvironment(Environment environment) {
    if (environment.panorama != environment_.panorama) {
        environmentMap_.reset();
        tracePanorama_.reset();
        ++generations_.environment;
    }
    environment_ = std::move(environment);
}

void RenderScene::setVoxelSource(const VoxelSource& source) {
    if (source == voxelSource_)
        return;
    voxels_.reset();
    ++generations_.voxels;
    if (source.grid || source.resolution != voxelSource_.resolution)
        voxelizedGrid_.reset();
    voxelSource_ = source;
}

GpuVoxels& RenderScene::prepareVoxels() {
    animator_.update();
    if (!voxelSource_.grid && (!voxelizedGrid_ || voxelizedVersion_ != gpuScene_.getVersion())) {
        voxels_.reset();
        ++generations_.voxels;
        const uint32_t resolution = voxelSource_.resolution;
        voxelizedGrid_ =
            isEdited() ? voxelize(gpuScene_.exportScene(), resolution) : voxelize(*initialScene_, resolution);
        voxelizedVersion_ = gpuScene_.getVersion();
    }
    if (!voxels_)
        voxels_.emplace(device_, voxelSource_.grid ? *voxelSource_.grid : *voxelizedGrid_, voxelSource_.traversal);
    return *voxels_;
}

const TraceScene& RenderScene::prepareTraceScene() {
    animator_.update();
    if (!traceScene_) {
        gpuScene_.uploadAtlases(AtlasContent::AllMaps);
        traceScene_.emplace(device_, prepareBvh());
    }
    traceScene_->update();
    return *traceScene_;
}

const EnvironmentMap* RenderScene::prepareEnvironmentMap() {
    if (environment_.panorama && !environmentMap_)
        environmentMap_.emplace(device_, *environment_.panorama);
    return environmentMap_ ? &*environmentMap_ : nullptr;
}

const TracePanorama* RenderScene::prepareTracePanorama() {
    if (environment_.panorama && !tracePanorama_)
        tracePanorama_.emplace(device_, *environment_.panorama);
    return tracePanorama_ ? &*tracePanorama_ : nullptr;
}

const ShadowCaster& RenderScene::prepareShadows() {
    if (desc_.shadowStructure == ShadowStructure::Bvh || bvh_ || isEdited())
        prepareBvh();
    else if (!shadowGrid_)
        shadowGrid_.emplace(device_, *initialScene_, desc_.shadowGrid);
    return *this;
}

Occluders RenderScene::getOccluders() const {
    return bvh_ ? bvh_->getOccluders() : shadowGrid_->getOccluders();
}

SceneBvh& RenderScene::prepareBvh() {
    if (!bvh_) {
        bvh_.emplace(device_, gpuScene_);
        shadowGrid_.reset();
    }
    bvh_->update();
    return *bvh_;
}

void RenderScene::resetLightPool(size_t capacity, float emitterRadius) {
    lights_.reset({capacity, originNear(gpuScene_.bounds()), emitterRadius});
    desc_.emitterRadius = emitterRadius;
    ++generations_.lights;
}

void RenderScene::addInitialLights() {
    initialIds_.lights.clear();
    for (const Light& light : initialScene_->lights)
        initialIds_.lights.push_back(lights_.add(light));
}

void RenderScene::reserveLights(size_t count) {
    const size_t required = lights_.count() + count;
    requireAtMost(kMaxLights, required, "lights");
    if (required > lights_.getCapacity())
        lights_.growCapacity(std::clamp<size_t>(2 * lights_.getCapacity(), required, kMaxLights));
}

} // namespace myriad
