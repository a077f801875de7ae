#pragma once

#include <myriad/scene/atrium/model.h>
#include <myriad/scene/atrium/plan.h>

// What the atrium is assembled from. A part stands on the origin, or hangs from it, and faces +Z.
namespace myriad::atrium {

enum class Dressing { Plain, Moulded };

// masonry.cpp
Model column(const Storey& storey);
Model pilaster(const Storey& storey);
/// One bay of wall above the columns' tops, centred on the origin.
Model arch(Dressing dressing);
Model medallion();
Model wallPanel(float height);
Model coffer();
/// These two run around the whole court.
Model entablature();
Model balustrade();

// ornaments.cpp
Model fountain();
Model laurelInUrn();
/// Sags along +X, with a tail at its start.
Model garland(float span, int seed);

// drapery.cpp
/// Hangs from a pole that reaches along +X.
Model banner(Finish finish, int seed);
/// Spans the court along X.
Model awning(Finish finish, int seed);
/// A pair, tied back to the sides of one bay.
Model curtains(Finish finish, float height);

} // namespace myriad::atrium
