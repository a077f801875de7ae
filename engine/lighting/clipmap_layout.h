#pragma once

#include <myriad/lighting/view.h>
#include <myriad/shaders/lighting/clipmap/types.h>

namespace myriad {

/// Offset of the cell borders below the multiples of the cell size, in cells. Floors and walls tend to lie at round
/// coordinates, and a surface on a border would mark the cells on both sides.
inline constexpr double kLatticeShift = 0.359375;

/// An image with fewer rows uses the cell size of an image with this many, which keeps its lists short.
inline constexpr uint32_t kMinRowsForCells = 1080;

struct LevelInputs {
    dvec3 origin{0}; ///< The origin of the light pool.
    Bounds scene;
    uint32_t lights = 0;
    uint32_t cellPixels = 16;
    float smallRange = 1; ///< 10th percentile of the lights' ranges. The finest cell is at most about an eighth of it.
    float typicalRange = 1;     ///< 90th percentile.
    float largeRange = 1;       ///< 99th percentile. The occupancy grid does not cull lights with a much greater range.
    bool mayUseSamples = false; ///< Whether the frame has shadows, or enough lights that the budget may cut a list.
};

/// Fills in the view, the grids and the level selection of `info`. The cell of a point depends on the eye position and
/// the projection, and never on the view direction.
void layOutLevels(gpu::ClipmapInfo& info, const View& view, const LevelInputs& inputs);

/// Returns the distance from the eye at which `level` ends.
double levelEnd(const gpu::ClipmapInfo& info, uint32_t level);

} // namespace myriad
