#include <myriad/scene/gltf/cameras.h>

#include <myriad/scene/scene_pose.h>

namespace myriad::gltf {
namespace {

/// A perspective camera without zfar has 0 there.
void applyClipPlanes(Camera& camera, double znear, double zfar, std::vector<std::string>& warnings) {
    if (zfar == 0)
        zfar = camera.farDistance;
    if (znear >= 0 && znear < zfar) {
        camera.nearDistance = znear;
        camera.farDistance = zfar;
    } else {
        warnings.push_back(
            fmt::format("a camera's znear of {} and zfar of {} are ignored: they are no range", znear, zfar));
    }
}

Camera convertCamera(const tinygltf::Camera& source, const dmat4& worldFromNode, std::vector<std::string>& warnings) {
    const std::optional<Camera> attached = attachToNode(Camera(), worldFromNode);
    if (!attached)
        throw Error("a camera's transform leaves it no up direction");
    Camera camera = *attached;
    if (source.type == "orthographic") {
        camera.orthoHeight = 2 * std::abs(source.orthographic.ymag);
        if (!std::isnormal(camera.orthoHeight))
            throw Error("a camera's ymag of {} is out of range", source.orthographic.ymag);
        applyClipPlanes(camera, source.orthographic.znear, source.orthographic.zfar, warnings);
    } else {
        camera.fovDegrees = glm::degrees(source.perspective.yfov);
        if (camera.fovDegrees <= 0 || camera.fovDegrees >= 180)
            throw Error("a camera's yfov of {} is not between 0 and pi", source.perspective.yfov);
        applyClipPlanes(camera, source.perspective.znear, source.perspective.zfar, warnings);
    }
    return camera;
}

} // namespace

void addCameras(const Document& document, std::span<const WorldNode> nodes, Scene& scene, SceneIndices& indices) {
    std::vector<const WorldNode*> holders(document.model.cameras.size());
    for (const WorldNode& node : nodes)
        if (node.source->camera >= 0 && !itemAt(holders, node.source->camera, "camera"))
            holders[node.source->camera] = &node;
    for (size_t i = 0; i < holders.size(); ++i) {
        indices.cameras.push_back(holders[i] ? static_cast<uint32_t>(scene.cameras.size()) : kNoIndex);
        if (!holders[i]) {
            scene.warnings.push_back(fmt::format("camera {} is left out: no node of the scene holds it", i));
            continue;
        }
        scene.cameras.push_back(convertCamera(document.model.cameras[i], holders[i]->worldFromNode, scene.warnings));
        scene.rig.attachments.push_back({Attachment::Kind::Camera, indices.cameras.back(), holders[i]->index});
    }
}

} // namespace myriad::gltf
