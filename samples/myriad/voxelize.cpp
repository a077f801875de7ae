// myriad voxelize
#include "commands.h"
#include "diagnostics.h"
#include "progress_bar.h"
#include "setup/scene_source.h"

#include <myriad/core/file.h>
#include <myriad/voxel/vox.h>

namespace myriad::app {

int runVoxelize(const Options& options) {
    if (!isVoxFile(options.output))
        throw UsageError("{}: the output's name must end in .vox", options.output.string());
    requireWritable(options.output);
    Options chosen = options;
    chosen.resolution = options.resolution.value_or(kVoxelizeResolution);
    SceneSource source = loadSceneSource(chosen, showProgress);
    printWarnings(source.scene);
    const VoxelGrid& grid = source.getOrCreateVoxels(chosen);
    if (grid.filledBox().count() == 0)
        throw Error("{}: it has no opaque triangles to make voxels of", options.scene.string());
    writeVox(options.output, grid);
    if (const std::optional<std::string> loss = source.describeSaveLoss(options.output))
        printWarning(*loss);
    fmt::print("{}\n", describe(grid));
    return 0;
}

} // namespace myriad::app
