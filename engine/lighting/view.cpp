#include <myriad/lighting/view.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

#include <algorithm>

namespace myriad {
namespace {

dmat4 computeClipFromWorld(const Camera& camera, uvec2 size, const Bounds& scene) {
    const dvec3 forward = glm::normalize(camera.forward);
    const dvec3 right = glm::normalize(glm::cross(forward, camera.up));
    const dvec3 down = glm::cross(forward, right);
    const auto makeAxisRow = [&](const dvec3& axis) { return dvec4(axis, -glm::dot(axis, camera.eye)); };
    const double aspect = static_cast<double>(size.x) / size.y;
    const dvec4 one(0, 0, 0, 1);

    const double centreDepth = glm::dot(scene.centre() - camera.eye, forward);
    const double halfDepth = glm::dot(glm::abs(forward), scene.size()) / 2 + scene.diagonal() * 1e-3;
    const double sceneNear = glm::min(centreDepth - halfDepth, camera.farDistance / 2);
    if (camera.orthoHeight > 0) {
        const double scale = 2 / camera.orthoHeight;
        const double nearDepth = glm::max(sceneNear, camera.nearDistance);
        const double farDepth = glm::min(glm::max(centreDepth, nearDepth) + halfDepth, camera.farDistance);
        const dvec4 depth = (one * farDepth - makeAxisRow(forward)) / (farDepth - nearDepth);
        return glm::transpose(dmat4(makeAxisRow(right) * scale / aspect, makeAxisRow(down) * scale, depth, one));
    }
    // Reversed float depth is equally precise at any near distance. Without clip control, a larger one is better.
    const double defaultNear = std::min({scene.diagonal() * 1e-3, 0.05, camera.farDistance / 2});
    const double nearDepth = glm::max(camera.nearDistance > 0 ? camera.nearDistance : defaultNear, sceneNear);
    // A far plane behind the whole scene is moved to infinity, where depth is most precise.
    const double nearOverFar = camera.farDistance < centreDepth + halfDepth ? nearDepth / camera.farDistance : 0;
    const dvec4 depth = (one * nearDepth - makeAxisRow(forward) * nearOverFar) / (1 - nearOverFar);
    const double scale = 1 / std::tan(glm::radians(camera.fovDegrees) / 2);
    return glm::transpose(
        dmat4(makeAxisRow(right) * scale / aspect, makeAxisRow(down) * scale, depth, makeAxisRow(forward)));
}

} // namespace

View::View(const dmat4& clipFromWorld, uvec2 size)
    : size_(size), perspective_(dvec3(glm::row(clipFromWorld, 3)) != dvec3(0)) {
    const dvec4 eye = glm::inverse(clipFromWorld) * (perspective_ ? dvec4(0, 0, 1, 0) : dvec4(0, 0, 0.5, 1));
    eye_ = dvec3(eye) / eye.w;
    clipFromOffset_ = glm::translate(clipFromWorld, eye_);
}

View::View(const Camera& camera, uvec2 size, const Bounds& scene)
    : View(computeClipFromWorld(camera, size, scene), size) {
    nearClipDistance_ = perspective_ ? camera.nearDistance : 0;
}

dvec3 View::backward() const {
    return glm::normalize(dvec3(perspective_ ? -glm::row(clipFromOffset_, 3) : glm::row(clipFromOffset_, 2)));
}

double View::pixelsPerMetre() const {
    const dvec3 y = glm::row(clipFromOffset_, 1);
    const dvec4 w = glm::row(clipFromOffset_, 3);
    // In an off-centre projection the y row contains a multiple of the w row, which the cross product removes.
    const double scale =
        perspective_ ? glm::length(glm::cross(y, dvec3(w))) / glm::dot(dvec3(w), dvec3(w)) : glm::length(y) / w.w;
    return scale * size_.y / 2;
}

std::array<vec4, 4> View::frustum() const {
    std::array<vec4, 4> planes{};
    for (int i = 0; i < 4; ++i) {
        const dvec4 plane = glm::row(clipFromOffset_, 3) + glm::row(clipFromOffset_, i / 2) * (i % 2 == 0 ? 1.0 : -1.0);
        planes[i] = plane / glm::length(dvec3(plane));
    }
    return planes;
}

gpu::View View::forShaders(const dvec3& origin) const {
    const dmat4 clipFromPixel = glm::scale(glm::translate(dmat4(1), dvec3(-1, -1, 0)), dvec3(2.0 / dvec2(size_), 1));
    return {.clipFromOffset = clipFromOffset_,
            .offsetFromPixel = glm::inverse(clipFromOffset_) * clipFromPixel,
            .eye = eye_ - origin,
            .perspective = perspective_ ? 1.0F : 0.0F,
            .backward = backward()};
}

} // namespace myriad
