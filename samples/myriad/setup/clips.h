#pragma once

#include "options.h"

namespace myriad::app {

/// Returns the ClipTime::clip that `options` name. Throws UsageError if `scene` has no such clip.
uint32_t chooseClip(const Scene& scene, const Options& options);

/// Returns the pose of `scene` for the options' clip and time.
ScenePose evaluatePose(const Scene& scene, const Options& options);

/// Returns the duration of `clip`, which for kAllClips is that of the longest.
double getClipDuration(const Scene& scene, uint32_t clip);

/// Returns the geometry of `scene` with its moving instances repeated at several times of `clip`, for framing all of
/// it.
Scene sweepClip(const Scene& scene, uint32_t clip);

} // namespace myriad::app
