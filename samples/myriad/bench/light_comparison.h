#pragma once

#include "stats.h"

namespace myriad::app {

/// Times the options' assignment and the baseline in turn, on one view of one set of lights. Returns the first one's
/// collectStats with the comparison added, as docs/command-line.md lists it.
Json runComparison(SceneContext& sceneContext, const Options& options, uint32_t frames);

} // namespace myriad::app
