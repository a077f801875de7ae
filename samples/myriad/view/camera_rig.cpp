#include "view/camera_rig.h"

#include <algorithm>

namespace myriad::app {

CameraRig::CameraRig(const Camera& start, const Bounds& scene)
    : camera(start), isFlyMode(scene.contains(start.eye)), metresPerSecond_(scene.diagonal() / 10) {
    camera.forward = glm::normalize(camera.forward);
    pivotDistance_ = std::max(glm::dot(scene.centre() - camera.eye, camera.forward), scene.diagonal() / 10);
}

bool CameraRig::update(const platform::Input& input, bool isMouseLook, double seconds, uint32_t windowHeight) {
    using namespace platform;
    const Camera before = camera;
    const dvec2 drag = dvec2(input.motion) / static_cast<double>(windowHeight);
    const dvec3 right = glm::normalize(glm::cross(camera.forward, camera.up));
    const bool pans = input.buttons[kMiddleButton] || (!isFlyMode && input.buttons[kLeftButton] && input.keys[kShift]);
    if (pans) {
        const double height = camera.orthoHeight > 0
                                  ? camera.orthoHeight
                                  : 2 * pivotDistance_ * std::tan(glm::radians(camera.fovDegrees) / 2);
        camera.eye += (glm::cross(right, camera.forward) * drag.y - right * drag.x) * height;
    } else if (drag != dvec2(0) && (isMouseLook || input.buttons[kRightButton])) {
        rotate(drag * 2.0 * glm::radians(std::min(camera.fovDegrees, 60.0)));
    } else if (drag != dvec2(0) && !isFlyMode) {
        const dvec3 centre = getPivot();
        rotate(drag * kPi);
        camera.eye = centre - camera.forward * pivotDistance_;
    }

    if (isFlyMode && camera.orthoHeight == 0)
        metresPerSecond_ *= std::pow(1.25, input.wheel);
    else
        zoom(std::pow(0.85, input.wheel));

    const auto axis = [&](int plus, int minus) {
        return static_cast<double>(input.plainKeys[plus] - input.plainKeys[minus]);
    };
    camera.eye += (camera.forward * axis('W', 'S') + right * axis('D', 'A') + dvec3(0, axis('E', 'Q'), 0)) *
                  (metresPerSecond_ * seconds * (input.keys[kShift] ? 4 : 1));
    return camera.eye != before.eye || camera.forward != before.forward || camera.orthoHeight != before.orthoHeight;
}

void CameraRig::rotate(dvec2 radians) {
    constexpr double kMaxPitch = kPi / 2 - 0.01;
    const double yaw = std::atan2(camera.forward.x, -camera.forward.z) + radians.x;
    const double pitch =
        std::clamp(std::asin(std::clamp(camera.forward.y, -1.0, 1.0)) - radians.y, -kMaxPitch, kMaxPitch);
    camera.forward = {std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
    camera.up = {0, 1, 0};
}

void CameraRig::zoom(double factor) {
    if (camera.orthoHeight > 0) {
        camera.orthoHeight *= factor;
        return;
    }
    camera.eye += camera.forward * pivotDistance_ * (1 - factor);
    pivotDistance_ *= factor;
}

} // namespace myriad::app
