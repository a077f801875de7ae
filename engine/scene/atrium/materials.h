#pragma once

#include <myriad/scene/scene.h>

namespace myriad::atrium {

/// The index of a material in the scene.
enum class Finish {
    Ashlar,
    Paving,
    WhiteMarble,
    RedMarble,
    GreenMarble,
    Gold,
    Bronze,
    Water,
    RedCloth,
    BlueCloth,
    GreenCloth,
    Fringe,
    Leaves,
};
inline constexpr size_t kFinishCount = static_cast<size_t>(Finish::Leaves) + 1;

inline constexpr float kClothWidth = 1.6F;
inline constexpr float kSprigSize = 0.5F;

/// Fills in a scene's materials and images.
void addMaterials(Scene& scene);

/// Turns texture coordinates from metres into tiles. Masonry and paving are projected from the world's axes instead,
/// so that their joints run on from part to part.
void fitTexture(Mesh& mesh, Finish finish);

} // namespace myriad::atrium
