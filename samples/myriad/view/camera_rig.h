#pragma once

#include <myriad/platform/input.h>
#include <myriad/scene/camera.h>

namespace myriad::app {

/// An interactive camera controller with a fly mode and an orbit mode.
class CameraRig {
public:
    CameraRig() = default;
    /// Starts in fly mode if `start` is inside `scene`, and otherwise in orbit mode.
    CameraRig(const Camera& start, const Bounds& scene);

    /// With `isMouseLook`, mouse motion rotates the camera with no button held. Returns whether the camera moved.
    bool update(const platform::Input& input, bool isMouseLook, double seconds, uint32_t windowHeight);

    dvec3 getPivot() const { return camera.eye + camera.forward * pivotDistance_; }

    Camera camera;
    bool isFlyMode = true;

private:
    void rotate(dvec2 radians);
    void zoom(double factor);

    double pivotDistance_ = 1;
    double metresPerSecond_ = 1;
};

} // namespace myriad::app
