#pragma once

#include <myriad/core/math.h>

namespace myriad {

/// A point or spot light. docs/lighting.md gives the formula that these fields enter.
struct Light {
    dvec3 position{0};
    vec3 intensity{1}; ///< Candela, in linear RGB.
    float range = 0;   ///< Metres. 0 means an infinite range.
    vec3 direction{0, -1, 0};
    float innerDegrees = 180; ///< The half-angle of full intensity.
    float outerDegrees = 180; ///< The half-angle where the light ends. 180 makes a point light.
    bool castsShadows = true; ///< If false, the light passes through all geometry.
};

struct DirectionalLight {
    vec3 direction{0, -1, 0}; ///< The direction in which the light travels.
    vec3 illuminance{1};      ///< Lux, in linear RGB.
    bool castsShadows = true;

    bool operator==(const DirectionalLight&) const = default;
};

} // namespace myriad
