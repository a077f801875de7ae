#include <myriad/trace/trace_scene.h>

#include <myriad/lighting/directional_lights.h>
#include <myriad/scene/triangle.h>
#include <myriad/trace/alias_table.h>

#include <algorithm>

namespace myriad {

TraceScene::TraceScene(rhi::Device& device, const Scene& scene, const TraceSceneDesc& desc)
    : device_(device), ownedScene_(std::make_unique<GpuScene>(device, GpuSceneDesc{.defersTextures = true})) {
    // Nothing can edit it, so nothing reads `scene` after this constructor.
    ownedScene_->addScene(borrowScene(scene));
    ownedScene_->uploadAtlases(AtlasContent::AllMaps);
    ownedBvh_ = std::make_unique<SceneBvh>(device, *ownedScene_, desc);
    bvh_ = ownedBvh_.get();
    update();
}

TraceScene::TraceScene(rhi::Device& device, SceneBvh& bvh) : device_(device), bvh_(&bvh) {
    bvh.getScene().uploadAtlases(AtlasContent::AllMaps);
    update();
}

void TraceScene::update() {
    const GpuScene& scene = bvh_->getScene();
    if (sceneVersion_ == scene.getVersion() && std::ranges::equal(directionalLights_, scene.directionalLights()))
        return;
    bvh_->update();
    origin_ = bvh_->getOrigin();
    const bool hasNewEmission = updateMaterials();
    const bool hasMovedEmitters = findMovedEmitters();
    const bool hasNewLayout = std::exchange(layoutVersion_, bvh_->getLayoutVersion()) != bvh_->getLayoutVersion();
    if (hasNewEmission || hasMovedEmitters || (hasNewLayout && emitterCount_ > 0) || !emitters_)
        updateEmitters();

    directionalLights_.assign(scene.directionalLights().begin(), scene.directionalLights().end());
    device_.commands().write(info_,
                             gpu::TraceSceneInfo{.emitterCount = emitterCount_,
                                                 .perEmittedPower = inverseEmittedPower_,
                                                 .directionalCount = static_cast<uint32_t>(directionalLights_.size()),
                                                 .directionalLights = packDirectionalLights(directionalLights_)});
    const SceneFeatures& features = scene.getFeatures();
    constants_ = bvh_->getConstants();
    constants_.insert(constants_.end(), {{"kHasPatterns", features.hasPatterns},
                                         {"kHasTransmission", features.hasTransmission},
                                         {"kHasThinGlass", features.hasThinGlass},
                                         {"kHasEmitters", emitterCount_ > 0}});
    sceneVersion_ = scene.getVersion();
    ++version_;
}

rhi::Bindings TraceScene::bindings() const {
    return bvh_->getBindings() + rhi::Bindings{{"TraceScene", info_}, {"emitters", emitters_}};
}

bool TraceScene::updateMaterials() {
    const MaterialTable& materials = bvh_->getScene().getMaterials();
    emissiveStrengths_.resize(materials.getMaterials().size());
    bool hasNewEmission = false;
    materials.getChanges().forEachChange(materialVersion_, [&](uint32_t index) {
        const Material& material = materials.getMaterials()[index];
        const float strength = material.unlit ? 0 : getMaxComponent(material.emissive);
        hasNewEmission |= std::exchange(emissiveStrengths_[index], strength) != strength;
    });
    return hasNewEmission;
}

bool TraceScene::findMovedEmitters() {
    const GpuScene& scene = bvh_->getScene();
    const SlotMap<GpuInstance>& instances = scene.getInstances();
    isEmitter_.resize(instances.getSlots().size());
    bool hasMovedEmitters = false;
    scene.getInstanceChanges().forEachChange(instanceVersion_, [&](uint32_t index) {
        hasMovedEmitters |=
            isEmitter_[index] ||
            (instances.isUsed(index) && emissiveStrengths_[scene.getMeshes()[instances[index].mesh].material] > 0);
    });
    return hasMovedEmitters;
}

void TraceScene::updateEmitters() {
    const GpuScene& scene = bvh_->getScene();
    std::vector<WeightedItem> emitters;
    isEmitter_.assign(isEmitter_.size(), false);
    for (const GpuMesh& mesh : scene.getMeshes().getSlots()) {
        if (!mesh.source || !(emissiveStrengths_[mesh.material] > 0))
            continue;
        for (const uint32_t instance : mesh.instances) {
            isEmitter_[instance] = true;
            const glm::dmat3 linear(scene.getInstances()[instance].worldFromMesh);
            const std::unique_ptr<PosedVertices>& posed = scene.getInstances()[instance].posed;
            const Mesh deformed =
                posed ? Mesh{deformVertices(*mesh.source, posed->pose), mesh.source->indices} : Mesh();
            const std::optional<uint32_t> firstTriangle = bvh_->getFirstTriangle(instance);
            for (uint32_t i = 0; firstTriangle && i < mesh.source->indices.size() / 3; ++i) {
                const auto [a, b, c] = Triangle(posed ? deformed : *mesh.source, size_t{3} * i).positions;
                if (const double area = glm::length(glm::cross(linear * (b - a), linear * (c - a))) / 2; area > 0)
                    emitters.push_back({emissiveStrengths_[mesh.material] * area, {*firstTriangle + i, instance}});
            }
        }
    }
    emitters_ = createAliasTable(device_, "emitters", emitters);
    emitterCount_ = static_cast<uint32_t>(emitters.size());
    inverseEmittedPower_ = emitters.empty() ? 0 : static_cast<float>(1 / computeTotalWeight(emitters));
}

} // namespace myriad
