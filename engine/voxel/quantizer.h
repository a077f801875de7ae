#pragma once

#include <myriad/voxel/palette.h>

#include <vector>

namespace myriad {

/// A color quantizer. It repeatedly splits the box with the largest squared error until the palette is full.
class Quantizer {
public:
    /// Builds the palette for `samples`. Emissive and non-emissive samples never share an entry.
    explicit Quantizer(std::vector<VoxelMaterial> samples);

    const Palette& palette() const { return palette_; }
    uint8_t nearest(const VoxelMaterial& material) const;

private:
    uint8_t searchPalette(const VoxelMaterial& material) const;

    Palette palette_{};
    size_t used_ = 1;
    std::vector<uint8_t> table_; ///< The nearest entry for each non-emissive color, at 5 bits per channel.
};

} // namespace myriad
