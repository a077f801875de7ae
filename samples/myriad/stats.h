#pragma once

#include "setup/view_context.h"
#include "timing.h"

namespace myriad::app {

/// Returns the keys `api` and `device`, which begin every statistics object.
Json describeDevice(const rhi::DeviceInfo& device);

/// Returns the --stats output for frames with the pass durations in `times`.
Json collectStats(ViewContext& viewContext, const ScopeTimes& times);
/// Renders one warm-up frame that compiles the shaders, then `frames` timed frames, and returns collectStats for those.
Json measureFrames(ViewContext& viewContext, uint32_t frames);

} // namespace myriad::app
