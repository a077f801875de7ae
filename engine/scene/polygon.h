#pragma once

#include <myriad/scene/scene.h>

#include <span>
#include <vector>

namespace myriad {

/// Cuts a polygon, convex or not, into two triangles fewer than it has corners, and appends their indices. They wind
/// as it does. `corners` are indices of `vertices`. Throws Error past kMaxConcaveCorners.
void triangulate(std::span<const Vertex> vertices, std::span<const uint32_t> corners, std::vector<uint32_t>& indices);

} // namespace myriad
