#pragma once

#include <myriad/core/image.h>

#include <array>
#include <span>

namespace myriad {

using Srgb = glm::vec<3, uint8_t>;

struct VoxelMaterial {
    Srgb color{0};
    float emission = 0; ///< The emitted radiance is the linear color times this factor.

    vec3 linearColor() const;
    bool operator==(const VoxelMaterial&) const = default;
};

/// Entry 0 represents empty space.
using Palette = std::array<VoxelMaterial, 256>;

/// Returns MagicaVoxel's default palette: a 6 x 6 x 6 color cube without black, then red, green, blue and grey ramps.
Palette defaultPalette();

} // namespace myriad
