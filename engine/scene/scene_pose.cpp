#include <myriad/scene/scene_pose.h>

#include <myriad/scene/keyframes.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/properties.h>
#include <myriad/scene/transforms.h>
#include <myriad/scene/triangle.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace myriad {
namespace {

dvec3 computeForward(const dmat4& sceneFromNode) {
    return tryNormalize(-sceneFromNode[2]).value_or(dvec3(0, 0, -1));
}

dvec4 readRotation(const double* values) {
    const dvec4 rotation = glm::make_vec4(values);
    return std::isnormal(glm::length(rotation)) ? glm::normalize(rotation) : dvec4(0, 0, 0, 1);
}

} // namespace

double wrapClipTime(const Clip& clip, double seconds) {
    if (seconds >= 0 && seconds <= clip.duration)
        return seconds;
    return clip.duration > 0 ? seconds - clip.duration * std::floor(seconds / clip.duration) : 0;
}

ScenePose::ScenePose(const Scene& scene)
    : scene_(&scene), values_(scene.rig.restValues), sceneFromNodes_(scene.rig.nodes.size()),
      isVisible_(scene.rig.nodes.size()) {
    for (uint32_t index = 0; const Node& node : scene.rig.nodes)
        updateNode(index++, node.parentFromNode, node.isVisible);
    findMovingParts();
}

void ScenePose::validate(const Playback& playback) const {
    for (const ClipTime& time : {playback.first, playback.second})
        if (time.clip != kNoIndex && time.clip != kAllClips)
            requireIndex(time.clip, scene_->rig.clips.size(), "clip");
    if (!std::isfinite(playback.first.seconds + playback.second.seconds) ||
        !(playback.blend >= 0 && playback.blend <= 1))
        throw Error("a playback needs finite times and a blend from 0 to 1");
}

void ScenePose::evaluate(const Playback& playback) {
    validate(playback);
    sampleClips(playback.first, values_);
    if (playback.blend > 0) {
        sampleClips(playback.second, secondValues_);
        blendValues(playback.blend);
    }
    auto override = overrides_.begin();
    for (const uint32_t index : movingNodes_) {
        const Node& node = scene_->rig.nodes[index];
        dmat4 parentFromNode = node.parentFromNode;
        if (node.firstTransformValue != kNoIndex) {
            const double* values = &values_[node.firstTransformValue];
            parentFromNode = composeTransform(glm::make_vec3(values), glm::make_vec4(values + kRotationOffset),
                                              glm::make_vec3(values + kScaleOffset));
        }
        if (override != overrides_.end() && override->first == index)
            parentFromNode = (override++)->second.value_or(parentFromNode);
        updateNode(index, parentFromNode,
                   node.visibilityValue == kNoIndex ? node.isVisible : values_[node.visibilityValue] >= 0.5);
    }
}

void ScenePose::overrideNode(uint32_t node, const std::optional<dmat4>& parentFromNode) {
    requireIndex(node, sceneFromNodes_.size(), "node");
    if (overrides_.insert_or_assign(node, parentFromNode).second)
        findMovingParts();
}

const dmat4& ScenePose::getSceneFromNode(uint32_t node) const {
    requireIndex(node, sceneFromNodes_.size(), "node");
    return sceneFromNodes_[node];
}

dmat4 ScenePose::computeInstance(const Attachment& attachment, MeshPose& pose) const {
    const Rig& rig = scene_->rig;
    const Node& node = rig.nodes[attachment.node];
    const auto weights = std::span(values_).subspan(node.firstWeightValue, node.weightCount);
    pose.morphWeights.assign(weights.begin(), weights.end());
    pose.joints.resize(attachment.skin == kNoIndex ? 0 : pose.joints.size());
    dmat4 transform = attachment.skin == kNoIndex
                          ? sceneFromNodes_[attachment.node]
                          : computeJoints(rig.skins[attachment.skin], sceneFromNodes_, pose.joints);
    if (attachment.source != kNoIndex)
        transform = multiplyAffine(transform, rig.instanceOffsets[attachment.source]);
    if (!fitsFloats(transform))
        return collapseTransform(dmat4(1));
    return isVisible_[attachment.node] ? transform : collapseTransform(transform);
}

Light ScenePose::computeLight(const Attachment& attachment) const {
    const Rig& rig = scene_->rig;
    Light light = applyProperties(rig.lights[attachment.source], attachment.source, rig, values_);
    light.intensity *= static_cast<float>(isVisible_[attachment.node]);
    return attachToNode(light, sceneFromNodes_[attachment.node]);
}

Camera ScenePose::computeCamera(uint32_t index) const {
    requireIndex(index, scene_->cameras.size(), "camera");
    const Rig& rig = scene_->rig;
    const Camera camera = applyProperties(scene_->cameras[index], index, rig, values_);
    for (const uint32_t moving : movingAttachments_)
        if (const Attachment& attachment = rig.attachments[moving];
            attachment.kind == Attachment::Kind::Camera && attachment.index == index)
            return attachToNode(camera, sceneFromNodes_[attachment.node]).value_or(camera);
    return camera;
}

Material ScenePose::computeMaterial(uint32_t index) const {
    requireIndex(index, scene_->materials.size(), "material");
    return applyProperties(scene_->materials[index], index, scene_->rig, values_);
}

void ScenePose::bake(Scene& scene) const {
    for (const PropertyBinding& binding : scene_->rig.materialBindings)
        scene.materials[binding.index] = computeMaterial(binding.index);
    for (uint32_t index = 0; index < scene.cameras.size(); ++index)
        scene.cameras[index] = computeCamera(index);
    for (const uint32_t moving : movingAttachments_) {
        const Attachment& attachment = scene_->rig.attachments[moving];
        if (attachment.kind == Attachment::Kind::Light) {
            scene.lights[attachment.index] = computeLight(attachment);
        } else if (attachment.kind == Attachment::Kind::DirectionalLight) {
            const Light light = computeLight(attachment);
            scene.directionalLights[attachment.index] = {light.direction, light.intensity};
        } else if (attachment.kind == Attachment::Kind::Instance) {
            Instance& instance = scene.instances[attachment.index];
            MeshPose pose;
            instance.worldFromMesh = computeInstance(attachment, pose);
            // Other instances of the mesh can have other poses.
            if (Mesh& mesh = scene.meshes[instance.mesh]; !mesh.bindVertices.empty()) {
                Mesh posed = mesh;
                posed.vertices = deformVertices(mesh, pose);
                instance.mesh = static_cast<uint32_t>(scene.meshes.size());
                scene.meshes.push_back(std::move(posed));
            }
        }
    }
}

void ScenePose::findMovingParts() {
    const Rig& rig = scene_->rig;
    std::vector<bool> isMoving(rig.nodes.size());
    movingNodes_.clear();
    for (uint32_t index = 0; index < rig.nodes.size(); ++index) {
        const Node& node = rig.nodes[index];
        isMoving[index] = node.firstTransformValue != kNoIndex || node.visibilityValue != kNoIndex ||
                          overrides_.contains(index) || (node.parent != kNoIndex && isMoving[node.parent]);
        if (isMoving[index])
            movingNodes_.push_back(index);
    }
    std::vector<bool> isSkinMoving;
    isSkinMoving.reserve(rig.skins.size());
    for (const Skin& skin : rig.skins)
        isSkinMoving.push_back(std::ranges::any_of(skin.joints, [&](uint32_t node) -> bool { return isMoving[node]; }));
    movingAttachments_.clear();
    for (uint32_t index = 0; index < rig.attachments.size(); ++index) {
        const auto& [kind, sceneIndex, node, source, skin] = rig.attachments[index];
        const bool isLight = kind == Attachment::Kind::Light || kind == Attachment::Kind::DirectionalLight;
        if (isMoving[node] || rig.nodes[node].hasAnimatedWeights || (skin != kNoIndex && isSkinMoving[skin]) ||
            (isLight && !findBindings(rig.lightBindings, source).empty()))
            movingAttachments_.push_back(index);
    }
}

void ScenePose::sampleClips(const ClipTime& time, std::vector<double>& values) const {
    const std::span<const Clip> clips = scene_->rig.clips;
    values = scene_->rig.restValues;
    if (time.clip != kNoIndex)
        for (const Clip& clip : time.clip == kAllClips ? clips : clips.subspan(time.clip, 1))
            sampleClip(clip, time.loops ? wrapClipTime(clip, time.seconds) : time.seconds, values);
}

void ScenePose::blendValues(double fraction) {
    for (const uint32_t index : movingNodes_) {
        if (const uint32_t first = scene_->rig.nodes[index].firstTransformValue; first != kNoIndex) {
            // Both sides get the result, which the linear blend then keeps.
            double* from = &values_[first + kRotationOffset];
            double* to = &secondValues_[first + kRotationOffset];
            const dvec4 rotation = interpolateRotation(readRotation(from), readRotation(to), fraction);
            std::copy_n(&rotation.x, 4, from);
            std::copy_n(&rotation.x, 4, to);
        }
    }
    for (size_t i = 0; i < values_.size(); ++i)
        values_[i] += (secondValues_[i] - values_[i]) * fraction;
}

void ScenePose::updateNode(uint32_t index, const dmat4& parentFromNode, bool isVisible) {
    const uint32_t parent = scene_->rig.nodes[index].parent;
    sceneFromNodes_[index] =
        parent == kNoIndex ? parentFromNode : multiplyAffine(sceneFromNodes_[parent], parentFromNode);
    isVisible_[index] = isVisible && (parent == kNoIndex || isVisible_[parent]);
}

Light attachToNode(Light light, const dmat4& sceneFromNode) {
    light.position = sceneFromNode[3];
    light.direction = computeForward(sceneFromNode);
    return light;
}

std::optional<Camera> attachToNode(Camera camera, const dmat4& sceneFromNode) {
    camera.eye = sceneFromNode[3];
    camera.forward = computeForward(sceneFromNode);
    // A parent's non-uniform scale shears the axes, so up is orthogonalized against forward.
    const dvec3 right = glm::cross(camera.forward, tryNormalize(dvec3(sceneFromNode[1])).value_or(camera.up));
    if (!(glm::length(right) >= 1e-9) || !isFinite(camera.eye))
        return std::nullopt;
    camera.up = glm::cross(glm::normalize(right), camera.forward);
    return camera;
}

} // namespace myriad
