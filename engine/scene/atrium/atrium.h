#pragma once

#include <myriad/scene/scene.h>

namespace myriad {

/// A courtyard of two arcaded storeys, 30 m long (X), 13 m high and 17 m wide, with its floor at y = 0. It has no
/// lights, and is the same on every call. Camera 0 looks along the court, and camera 1 down from the gallery.
Scene makeAtrium();

} // namespace myriad
