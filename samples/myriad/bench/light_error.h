#pragma once

#include "stats.h"

namespace myriad::app {

/// Renders one frame with `options` and one with `--assign brute`, and returns the keys `mean_error`, `energy_error`
/// and `error_size`. Where brute force would take too long at the options' size, both are rendered smaller.
Json measureError(SceneContext& sceneContext, Options options);

} // namespace myriad::app
