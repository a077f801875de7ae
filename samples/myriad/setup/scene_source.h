#pragma once

#include "options.h"

#include <myriad/voxel/grid.h>

#include <set>

namespace myriad::app {

/// The loaded scene, as triangles and as voxels. Each representation is derived from the other on first use.
struct SceneSource {
    Scene scene;
    std::optional<VoxelGrid> voxels;
    /// Whether the source is a .vox file. `scene` is then only a bounding box until meshVoxels is called.
    bool isVox = false;
    bool isMeshed = false;                   ///< Whether `scene` has the faces of the current voxels.
    std::optional<uint32_t> resolution;      ///< Options::resolution at the time of voxelization.
    std::set<std::string> omittedVoxContent; ///< Features of the .vox file that `voxels` omits.

    const VoxelGrid* getGrid() const { return voxels ? &*voxels : nullptr; }
    /// Voxelizes the scene in the pose that `options` give it, unless it has voxels.
    VoxelGrid& getOrCreateVoxels(const Options& options);
    /// For a .vox source, replaces the geometry of `scene` with the voxel faces.
    void meshVoxels();
    /// Returns a warning if the voxels, saved at `savedPath`, hold less than the .vox file that they came from.
    std::optional<std::string> describeSaveLoss(const std::filesystem::path& savedPath) const;
};

/// Loads the scene and light files of `options`. Throws UsageError if an input is also an output.
SceneSource loadSceneSource(const Options& options, const Progress& onProgress);

/// Returns one line with the dimensions, voxel count and brick count of `grid`.
std::string describe(const VoxelGrid& grid);

} // namespace myriad::app
