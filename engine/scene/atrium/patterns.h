#pragma once

#include <myriad/core/math.h>

// The surfaces of the atrium, as functions over the unit square. All of them tile.
namespace myriad::atrium {

struct Texel {
    vec3 color{1}; ///< Linear.
    float alpha = 1;
    float roughness = 1;
    float metallic = 0;
    float height = 0; ///< Metres.
};

inline constexpr vec3 kGoldColor{1.0F, 0.72F, 0.3F};

/// Courses of dressed limestone.
Texel ashlar(vec2 uv);

Texel whiteMarble(vec2 uv);

/// Grey with pale veins, to be tinted.
Texel darkMarble(vec2 uv);

/// One bay of inlaid marble: a star in a ring in a lozenge.
Texel paving(vec2 uv);

/// The full width of a bolt of damask, with a gilded border down each side.
Texel brocade(vec2 uv, vec3 dye);

/// Gold cords that hang from the top edge.
Texel fringe(vec2 uv);

/// A laurel twig that grows up from the bottom edge.
Texel sprig(vec2 uv);

} // namespace myriad::atrium
