#include <myriad/render/animator.h>

#include <myriad/gpu_scene/pose_loop.h>
#include <myriad/gpu_scene/validation.h>
#include <myriad/scene/transforms.h>
#include <myriad/scene/triangle.h>

#include <algorithm>

namespace myriad {
namespace {

double computeMeanScale(const dmat4& transform) {
    return std::cbrt(std::abs(glm::determinant(glm::dmat3(transform))));
}

const ScenePose& getCurrentPose(Actor& actor) {
    if (!std::exchange(actor.isPoseCurrent, true))
        actor.pose->evaluate(actor.playback);
    return *actor.pose;
}

size_t countUpdates(const Actor& actor) {
    return actor.hasMoved ? actor.ids.instances.size() : actor.pose->getMovingAttachments().size();
}

} // namespace

void Animator::setPlayback(ActorId actor, const Playback& playback) {
    if (actors_.at(actor).playback == playback)
        return;
    actors_.at(actor).pose->validate(playback);
    Actor& edited = edit(actor);
    edited.playback = playback;
    edited.isPoseCurrent = false;
}

void Animator::setTransform(ActorId actor, const dmat4& worldFromModel) {
    validateTransform(worldFromModel);
    Actor& edited = edit(actor);
    edited.worldFromModel = worldFromModel;
    edited.hasMoved = true;
}

void Animator::setNodeTransform(ActorId actor, uint32_t node, const std::optional<dmat4>& parentFromNode) {
    validateTransform(parentFromNode.value_or(dmat4(1)));
    actors_.at(actor).pose->overrideNode(node, parentFromNode);
    edit(actor).isPoseCurrent = false;
}

dmat4 Animator::getWorldFromNode(ActorId actor, uint32_t node) {
    Actor& state = actors_.at(actor);
    return state.worldFromModel * getCurrentPose(state).getSceneFromNode(node);
}

Camera Animator::getCamera(ActorId actor, uint32_t camera) {
    Actor& state = actors_.at(actor);
    Camera result = getCurrentPose(state).computeCamera(camera);
    result.eye = state.worldFromModel * dvec4(result.eye, 1);
    for (dvec3* direction : {&result.forward, &result.up})
        *direction = tryNormalize(glm::dmat3(state.worldFromModel) * *direction).value_or(*direction);
    for (double* length : {&result.orthoHeight, &result.nearDistance, &result.farDistance})
        *length *= computeMeanScale(state.worldFromModel);
    return result;
}

void Animator::update() {
    std::vector<Actor*> actors;
    std::vector<size_t> firstUpdates{0};
    for (const ActorId id : std::exchange(editedActors_, {})) {
        if (actors_.contains(id)) {
            actors.push_back(&actors_[id.index]);
            actors.back()->isEdited = false;
            firstUpdates.push_back(firstUpdates.back() + countUpdates(*actors.back()));
        }
    }
    if (actors.empty())
        return;
    updates_.assign(firstUpdates.back(), {});
    forEachPose(actors.size(), [&](size_t i) {
        computeInstances(*actors[i], std::span(updates_).subspan(firstUpdates[i], countUpdates(*actors[i])));
    });
    for (const InstancePose& update : updates_)
        if (!update.pose && update.instance != InstanceId())
            scene_.setTransform(update.instance, update.worldFromMesh);
    std::erase_if(updates_, [](const InstancePose& update) { return !update.pose; });
    scene_.setPoses(updates_);
    for (Actor* actor : actors) {
        updateLights(*actor);
        updateMaterials(*actor);
        actor->hasMoved = false;
    }
}

ActorId Animator::add(std::shared_ptr<const Scene> model, RenderSceneIds ids, const dmat4& worldFromModel) {
    auto pose = std::make_unique<ScenePose>(*model);
    return actors_.add({std::move(model), std::move(ids), worldFromModel, {}, std::move(pose)});
}

void Animator::remove(ActorId id) {
    const Actor& actor = actors_.at(id);
    for (const InstanceId instance : actor.ids.instances)
        if (scene_.contains(instance))
            scene_.removeInstance(instance);
    // Only the copies of a model whose materials never change share its meshes.
    for (const MeshId mesh : actor.ids.meshes)
        if (!actor.model->rig.materialBindings.empty() && scene_.contains(mesh))
            scene_.removeMesh(mesh);
    for (const LightId light : actor.ids.lights)
        if (lights_.contains(light))
            lights_.remove(light);
    std::vector<DirectionalLight> lights(scene_.directionalLights().begin(), scene_.directionalLights().end());
    const uint32_t first = actor.ids.firstDirectionalLight;
    if (const auto count = static_cast<uint32_t>(actor.model->directionalLights.size());
        count > 0 && first + count <= lights.size()) {
        lights.erase(lights.begin() + first, lights.begin() + first + count);
        scene_.setDirectionalLights(std::move(lights));
        for (uint32_t index = 0; index < actors_.getSlots().size(); ++index)
            if (uint32_t& other = actors_[index].ids.firstDirectionalLight; other > first)
                other -= count;
    }
    actors_.remove(id);
}

Actor& Animator::edit(ActorId id) {
    Actor& actor = actors_.at(id);
    if (!std::exchange(actor.isEdited, true))
        editedActors_.push_back(id);
    return actor;
}

void Animator::computeInstances(Actor& actor, std::span<InstancePose> updates) const {
    const Scene& model = *actor.model;
    const ScenePose& pose = getCurrentPose(actor);
    for (size_t i = 0; actor.hasMoved && i < model.instances.size(); ++i)
        updates[i] = {actor.ids.instances[i],
                      multiplyAffine(actor.worldFromModel, makeAffine(model.instances[i].worldFromMesh))};
    const std::span<const uint32_t> moving = pose.getMovingAttachments();
    actor.meshPoses.resize(moving.size());
    for (size_t i = 0; i < moving.size(); ++i) {
        const Attachment& attachment = model.rig.attachments[moving[i]];
        if (attachment.kind != Attachment::Kind::Instance)
            continue;
        const bool deforms = !model.meshes[model.instances[attachment.index].mesh].bindVertices.empty();
        updates[actor.hasMoved ? attachment.index : i] = {
            actor.ids.instances[attachment.index],
            multiplyAffine(actor.worldFromModel, pose.computeInstance(attachment, actor.meshPoses[i])),
            deforms ? &actor.meshPoses[i] : nullptr};
    }
    for (InstancePose& update : updates) {
        const GpuInstance* current =
            scene_.contains(update.instance) ? &scene_.getInstances()[update.instance.index] : nullptr;
        if (current && update.pose && current->posed && current->posed->pose == *update.pose)
            update.pose = nullptr;
        if (!current || (!update.pose && current->worldFromMesh == update.worldFromMesh))
            update = {};
    }
}

void Animator::updateLights(const Actor& actor) {
    const Scene& model = *actor.model;
    if (model.lights.empty() && model.directionalLights.empty())
        return;
    std::vector<DirectionalLight> directionalLights(scene_.directionalLights().begin(),
                                                    scene_.directionalLights().end());
    const auto setLight = [&](size_t index, const Light& light) {
        if (lights_.contains(actor.ids.lights[index]))
            lights_.set(actor.ids.lights[index], transformLight(light, actor.worldFromModel));
    };
    const auto setDirectionalLight = [&](size_t index, const vec3& direction, const vec3& illuminance) {
        if (index += actor.ids.firstDirectionalLight; index < directionalLights.size()) {
            DirectionalLight& light = directionalLights[index];
            light.direction = tryNormalize(glm::dmat3(actor.worldFromModel) * dvec3(direction)).value_or(direction);
            light.illuminance = illuminance;
        }
    };
    for (size_t i = 0; actor.hasMoved && i < model.lights.size(); ++i)
        setLight(i, model.lights[i]);
    for (size_t i = 0; actor.hasMoved && i < model.directionalLights.size(); ++i)
        setDirectionalLight(i, model.directionalLights[i].direction, model.directionalLights[i].illuminance);
    for (const uint32_t moving : actor.pose->getMovingAttachments()) {
        const Attachment& attachment = model.rig.attachments[moving];
        if (attachment.kind == Attachment::Kind::Light) {
            setLight(attachment.index, actor.pose->computeLight(attachment));
        } else if (attachment.kind == Attachment::Kind::DirectionalLight) {
            const Light light = actor.pose->computeLight(attachment);
            setDirectionalLight(attachment.index, light.direction, light.intensity);
        }
    }
    scene_.setDirectionalLights(std::move(directionalLights));
}

void Animator::updateMaterials(const Actor& actor) {
    for (const PropertyBinding& binding : actor.model->rig.materialBindings) {
        Material material = actor.pose->computeMaterial(binding.index);
        for (const auto slot : kMaterialMaps)
            if (std::optional<Map>& map = material.*slot)
                map->image += actor.ids.firstImage;
        if (const uint32_t index = actor.ids.firstMaterial + binding.index; material != scene_.getMaterial(index))
            scene_.setMaterial(index, material);
    }
}

Light transformLight(Light light, const dmat4& transform) {
    const auto scale = static_cast<float>(computeMeanScale(transform));
    light.position = transform * dvec4(light.position, 1);
    light.direction = glm::dmat3(transform) * dvec3(light.direction);
    light.range *= scale;
    light.intensity *= scale * scale;
    return light;
}

} // namespace myriad
