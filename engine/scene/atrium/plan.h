#pragma once

#include <myriad/core/math.h>

// The atrium's main dimensions, in metres. It stands on a grid of square bays, centred on the origin:
//
//     +---+---+---+---+---+---+---+---+---+      + pilaster
//     +   o   o   o   o   o   o   o   o   +      o column
//     +   o                           o   +      F fountain         +--> x
//     +   o         open court  F     o   +                         |
//     +   o   o   o   o   o   o   o   o   +                         z
//     +---+---+---+--- aisle -+---+---+---+
namespace myriad::atrium {

inline constexpr float kBay = 3.2F;
inline constexpr ivec2 kCourtBays{7, 3};
inline constexpr ivec2 kBuildingBays{9, 5};
inline constexpr vec2 kCourtHalfSize{kCourtBays.x * kBay / 2, kCourtBays.y* kBay / 2};
inline constexpr vec2 kBuildingHalfSize{kBuildingBays.x * kBay / 2, kBuildingBays.y* kBay / 2};

inline constexpr float kWallFace = 0.3F; ///< From a grid line to the face of the arcade on it.
inline constexpr float kArchRadius = kBay / 2 - kWallFace;
inline constexpr float kArcadeHeight = kBay / 2 + 0.1F; ///< From a column's top to the ceiling.
inline constexpr float kEntablatureHeight = 0.9F;

struct Storey {
    float floor;
    float columnHeight;
    float columnRadius;
    bool fluted = false;

    constexpr float spring() const { return floor + columnHeight; }
    constexpr float ceiling() const { return spring() + kArcadeHeight; }
    constexpr float top() const { return ceiling() + kEntablatureHeight; }
};

inline constexpr Storey kGround{.floor = 0, .columnHeight = 4, .columnRadius = 0.28F, .fluted = true};
inline constexpr Storey kGallery{.floor = kGround.top(), .columnHeight = 3, .columnRadius = 0.22F};
inline constexpr float kRoofHeight = 13;

inline constexpr vec3 kFountainCentre{kBay, 0, 0};

} // namespace myriad::atrium
