#pragma once

#include <myriad/core/math.h>

#include <span>

// Map coordinates are too large for floats to resolve. Vertices are therefore stored relative to a local origin, which
// goes into the instance's double-precision transform.
namespace myriad {

/// Returns a multiple of 4096 on each axis, between the world origin and the bulk of `positions`. It is 0 on an axis
/// where the model is near or around 0. Outliers and non-finite positions do not affect it.
dvec3 computeLocalOrigin(std::span<const dvec3> positions);

/// Returns `position - origin`. The result is non-finite if `position` is not a finite float.
vec3 convertToLocal(const dvec3& position, const dvec3& origin);

} // namespace myriad
