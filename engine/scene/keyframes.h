#pragma once

#include <myriad/scene/rig.h>

#include <span>

namespace myriad {

/// Writes the values that `clip` has at `seconds` into `values`, which is laid out as Rig::restValues. A channel keeps
/// its first value before its first keyframe, and its last value after its last.
void sampleClip(const Clip& clip, double seconds, std::span<double> values);

/// Interpolates between two quaternions along the shorter arc.
dvec4 interpolateRotation(const dvec4& from, const dvec4& to, double fraction);

} // namespace myriad
