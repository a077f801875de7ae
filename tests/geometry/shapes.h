#pragma once

#include <myriad/scene/scene.h>

namespace myriad::test {

/// Returns a closed sphere with a mean radius of 1, a UV seam, and bumps of the height `bumpHeight`.
Mesh createBumpySphere(uint32_t ringCount, double bumpHeight);

/// Returns walls, and behind them large and small spheres with all kinds of transform and many materials.
Scene createCourtyard();

} // namespace myriad::test
