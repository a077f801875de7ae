#pragma once

#include <myriad/scene/camera.h>
#include <myriad/shaders/lighting/view_types.h>

namespace myriad {

/// A projection onto an image: perspective or orthographic, in the RHI's clip space, with reversed Z.
class View {
public:
    /// Creates a view from the view-projection matrix `clipFromWorld`, for an image of `size` pixels.
    View(const dmat4& clipFromWorld, uvec2 size);
    /// Creates the view of `camera`, with a depth range that contains the part of `scene` between its clip planes.
    View(const Camera& camera, uvec2 size, const Bounds& scene);

    uvec2 size() const { return size_; }
    bool isPerspective() const { return perspective_; }
    /// Returns the eye position. For an orthographic view, it is the centre of the view volume.
    const dvec3& eye() const { return eye_; }
    /// Returns the distance from the eye at which perspective rays start. It is 0 unless a Camera gave one.
    double getNearClipDistance() const { return nearClipDistance_; }
    /// Returns the unit vector opposite to the view direction.
    dvec3 backward() const;
    /// Returns the projected size of one metre in pixels: at a distance of one metre, or at any if orthographic.
    double pixelsPerMetre() const;
    /// Returns the four side planes, with unit normals that point inwards, for positions relative to the eye.
    std::array<vec4, 4> frustum() const;

    /// Returns the shader representation of the view, for positions relative to `origin`.
    gpu::View forShaders(const dvec3& origin) const;

private:
    uvec2 size_;
    bool perspective_;
    double nearClipDistance_ = 0;
    dvec3 eye_;
    dmat4 clipFromOffset_;
};

} // namespace myriad
