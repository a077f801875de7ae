#pragma once

#include <myriad/core/math.h>

namespace myriad {

/// The camera's unit basis vectors: the view direction, and the directions of the image's rows and columns.
struct CameraAxes {
    dvec3 forward, right, down;
    double pixelWidth = 0; ///< The pixel size in metres: at distance 1, or at any distance if orthographic.
};

/// A perspective or orthographic camera. By default it has no clip planes, and the renderer chooses the depth range.
struct Camera {
    dvec3 eye{0};
    dvec3 forward{0, 0, -1};
    dvec3 up{0, 1, 0};
    double fovDegrees = 60; ///< The vertical field of view.
    double orthoHeight = 0; ///< The view height in metres. A value above 0 selects an orthographic projection.
    /// The clip plane distances, in metres along `forward`. Geometry outside them is not visible, but still casts
    /// shadows.
    double nearDistance = 0;
    double farDistance = std::numeric_limits<double>::infinity();

    /// Points the camera at `target` with +Y up, or with -Z up if `target` is directly above or below.
    void lookAt(const dvec3& target);
    CameraAxes axes(uvec2 size) const;

    bool operator==(const Camera&) const = default;
};

} // namespace myriad
