#include <myriad/lighting/clipmap_layout.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr double kWindowCells = 4.0 * gpu::kWindowBricks;
constexpr double kMaxLevelCells = kWindowCells / 2 - 24; ///< Distance from the eye to a level's end, in cells.
constexpr double kMinCellsAcrossScene = 160;
constexpr double kMinSampledCellsAcrossScene = 960;
constexpr double kDenseCellLights = 6;
constexpr double kMaxRefinedLevels = 2;

double roundUpToPowerOfTwo(double value) {
    return std::exp2(std::ceil(std::log2(value)));
}

/// Returns the level with the cell size of `grid`. The cells of a fallback grid are at least eight times as wide as
/// those of the levels that it serves.
uint32_t getLevelOfGrid(uint32_t grid) {
    return grid < gpu::kLevels ? grid : (grid - gpu::kLevels + 1) * gpu::kLevelsPerFallbackGrid + 2;
}

/// Returns the distance between neighbouring lights, assuming a uniform distribution.
double computeLightSpacing(const LevelInputs& inputs) {
    return std::cbrt(inputs.scene.thickened().volume() / std::max(inputs.lights, 1U));
}

/// Returns the last level whose cells contain at most about kDenseCellLights light centres.
uint32_t findDenseLevel(const LevelInputs& inputs, double finestCell) {
    const double cell = std::cbrt(kDenseCellLights) * computeLightSpacing(inputs) * inputs.cellPixels / 16;
    return static_cast<uint32_t>(std::clamp(std::log2(cell / finestCell), 0.0, static_cast<double>(gpu::kLevels)));
}

/// Returns the factor, in [1, 2], by which all cells are narrower than requested. List length grows with the ratio of
/// cell width to light range, so finer cells benefit scenes with many small lights.
double computeRefinementFactor(const LevelInputs& inputs) {
    constexpr double kLightsAcrossScene = 96;
    const double rangesAcrossScene =
        inputs.scene.diagonal() / std::max<double>(inputs.typicalRange, computeLightSpacing(inputs));
    return std::clamp(rangesAcrossScene / kLightsAcrossScene, 1.0, 2.0);
}

/// Sizes the occupancy grid. A voxel is about as wide as `typicalRange`, unless the outermost cascade would then not
/// contain the scene.
void layOutOccupancyGrid(gpu::ClipmapInfo& info, const LevelInputs& inputs) {
    const double outermostHalfSide = std::ldexp(gpu::kOccupancySide / 2.0, gpu::kOccupancyCascades - 1);
    const double typicalRange = 1.001 * std::min(inputs.typicalRange, 1e15F);
    const double voxel =
        std::max({typicalRange, inputs.scene.diagonal() / outermostHalfSide, 1024.0 * info.roundingMetres});
    info.occupancyVoxelsPerMetre = static_cast<float>(1 / voxel);
    info.typicalRangeVoxels = static_cast<float>(typicalRange / voxel);
    const double lastCascade =
        inputs.largeRange > typicalRange ? std::ceil(std::log2(2 * inputs.largeRange / voxel)) : 0;
    info.lastFullCascade = static_cast<uint32_t>(std::clamp<double>(lastCascade, 0, gpu::kOccupancyCascades - 1));
}

} // namespace

double levelEnd(const gpu::ClipmapInfo& info, uint32_t level) {
    const uint32_t doublings = level + (level >= info.denseLevel ? info.refinedLevels : 0);
    return std::ldexp(1.0 / info.levelsPerMetre, static_cast<int>(doublings));
}

void layOutLevels(gpu::ClipmapInfo& info, const View& view, const LevelInputs& inputs) {
    const dvec3 eye = view.eye() - inputs.origin;
    const double rounding = getMaxComponent(glm::abs(eye)) * std::exp2(-21);

    // Across a level, the projected cell width halves, so it starts at the requested width times sqrt(2).
    const double rowScale = std::max(1.0, static_cast<double>(kMinRowsForCells) / view.size().y);
    const double cellDensity =
        view.pixelsPerMetre() * rowScale / inputs.cellPixels * std::numbers::sqrt2 * computeRefinementFactor(inputs);
    const double levelCells = view.isPerspective() ? std::clamp(cellDensity, 16.0, kMaxLevelCells) : kMaxLevelCells;

    // Smaller cells do not cull lights that cover the whole scene, but shadows and folds are sampled per cell.
    const double cellsAcrossScene = inputs.mayUseSamples ? kMinSampledCellsAcrossScene : kMinCellsAcrossScene;
    const double cellSizeForLights = std::min(inputs.smallRange / 8.0, inputs.scene.diagonal() / cellsAcrossScene);
    const double cellSizeForScreen = view.isPerspective() ? 0 : 1 / cellDensity;
    const double finestCell = roundUpToPowerOfTwo(std::max({cellSizeForLights, cellSizeForScreen, 16 * rounding}));

    for (uint32_t grid = 0; grid < gpu::kGrids; ++grid) {
        const double perMetre = 1 / std::ldexp(finestCell, static_cast<int>(getLevelOfGrid(grid)));
        const dvec3 eyeBrick = glm::floor((eye * perMetre + kLatticeShift) / 4.0);
        info.grids[grid] = dvec4(kLatticeShift + kWindowCells / 2 - 4.0 * eyeBrick, perMetre);
    }
    info.view = view.forShaders(inputs.origin);
    info.frustum = view.frustum();
    info.levelsPerMetre = static_cast<float>(1 / (levelCells * finestCell));
    info.denseLevel = findDenseLevel(inputs, finestCell);
    info.refinedLevels = static_cast<uint32_t>(std::min(kMaxRefinedLevels, std::log2(kMaxLevelCells / levelCells)));
    info.finestCell = static_cast<float>(finestCell);
    // A cell's nearest corner may be two cells closer to the eye than the point that marks it.
    info.cellPerDistance = static_cast<float>(2 / (levelCells - 4));
    info.roundingMetres = static_cast<float>(rounding);
    layOutOccupancyGrid(info, inputs);
}

} // namespace myriad
