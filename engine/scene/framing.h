#pragma once

#include <myriad/scene/scene.h>

namespace myriad {

/// Returns `lens` positioned to frame `scene`, for an image whose width / height is `aspect`. An object is shown whole,
/// from above and to one side. A room or courtyard that a person could stand in is shown from inside, along its length.
/// Outliers and zero-scale geometry are ignored.
Camera frameScene(const Scene& scene, Camera lens, double aspect);

} // namespace myriad
