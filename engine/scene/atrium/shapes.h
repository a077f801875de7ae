#pragma once

#include <myriad/scene/scene.h>

#include <functional>

// Meshes from outlines. Texture coordinates are in metres, so that every shape gets the same texel density.
namespace myriad::atrium {

inline constexpr float kTurn = 2 * std::numbers::pi_v<float>;
inline constexpr vec3 kX{1, 0, 0};
inline constexpr vec3 kY{0, 1, 0};
inline constexpr vec3 kZ{0, 0, 1};

mat4 at(vec3 position);
mat4 makeRotation(float degrees, vec3 axis = kY);
mat4 makeScale(float factor);

/// An outline of (offset, height) points. The surface faces to the right of the way that it runs: outwards when rising.
using Profile = std::vector<vec2>;

/// Turns a profile that projects from the outside of a wall into one that projects into a room.
Profile inward(Profile profile);

Profile scaleProfile(Profile profile, float factor);

struct SheetPoint {
    vec3 position;
    vec2 uv;
};

/// A grid of quads over the unit square, facing a viewer who sees x run right and y run up. It is shaded smoothly
/// except across folds sharper than `creaseDegrees`. `pointAt` is also asked for one cell beyond each edge, so that
/// closed shapes show no seam.
Mesh sheet(ivec2 cells, const std::function<SheetPoint(vec2)>& pointAt, float creaseDegrees = 50);

/// Spins a profile about +Y, from +Z towards +X.
Mesh lathe(const Profile& profile, int segments, float turns = 1);

/// Runs a profile around a level rectangle, with mitred corners.
Mesh frame(const Profile& profile, vec2 halfSize);

/// These two stand on the origin. The rectangle faces +Z.
Mesh rectangle(vec2 size);
Mesh box(vec3 size);

Mesh sphere(float radius, int segments);

} // namespace myriad::atrium
