#include <myriad/scene/camera.h>

namespace myriad {

void Camera::lookAt(const dvec3& target) {
    forward = glm::normalize(target - eye);
    up = glm::length(dvec2(forward.x, forward.z)) > 1e-9 ? dvec3(0, 1, 0) : dvec3(0, 0, -1);
}

CameraAxes Camera::axes(uvec2 size) const {
    const dvec3 ahead = glm::normalize(forward);
    const dvec3 right = glm::normalize(glm::cross(ahead, up));
    const double height = orthoHeight > 0 ? orthoHeight : 2 * std::tan(glm::radians(fovDegrees) / 2);
    return {ahead, right, glm::cross(ahead, right), height / size.y};
}

} // namespace myriad
