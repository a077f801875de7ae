#pragma once

#include "support/files.h"
#include "support/rendering.h"

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {

inline constexpr std::array kRendererKinds{RendererKind::Forward, RendererKind::Deferred, RendererKind::Voxel,
                                           RendererKind::Path};

inline dmat4 makeTranslation(const dvec3& offset) {
    return glm::translate(dmat4(1), offset);
}

/// Returns a view of direct light only, in which the path tracer has no noise from a single light.
inline RenderViewDesc describeDirectView(RendererKind renderer, uvec2 size = {64, 48}) {
    return {.size = size, .renderer = renderer, .bounces = 0, .paths = {.filter = PixelFilter::Point}};
}

inline Image renderFrame(RenderView& view, const Camera& camera) {
    view.render({.camera = camera});
    return view.readLinear();
}

/// Returns a floor at y = 0 and a square of 1 m above it, at x = 1 and y = 1, with an orthographic camera that looks
/// down. In an image of 64x48, the pixel (32 + 8x, 24 + 8z) shows the position (x, z).
inline Scene createFloorAndSquare() {
    Scene scene;
    parity::addQuad(scene, {-4, 0, 3}, {8, 0, 0}, {0, 0, -6});
    parity::addQuad(scene, {0.5, 1, 0.5}, {1, 0, 0}, {0, 0, -1});
    scene.cameras.emplace_back(Camera{.eye = {0, 5, 0}, .orthoHeight = 6}).lookAt({0, 0, 0});
    return scene;
}

} // namespace myriad::test
