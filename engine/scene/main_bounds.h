#pragma once

#include <myriad/scene/scene.h>

namespace myriad {

/// Returns the bounds of a scene's main geometry. It leaves out geometry that has no extent, and stray primitives: at
/// most 1% of the surface on each side, and several times the rest's size away from it.
Bounds computeMainBounds(const Scene& scene);

} // namespace myriad
