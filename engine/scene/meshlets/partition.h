#pragma once

#include <myriad/core/math.h>

#include <span>
#include <vector>

namespace myriad {

/// Divides `points` into spatially compact parts of nearly equal size, with at most `maxCount` in each, and returns the
/// sorted indices of each part. Calls with different values of `seed` cut at different planes.
std::vector<std::vector<uint32_t>> partitionPoints(std::span<const vec3> points, size_t maxCount, uint32_t seed);

} // namespace myriad
