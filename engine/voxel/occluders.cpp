#include <myriad/voxel/occluders.h>

#include "spirv.h"

namespace myriad {

Occluders createOccluders(const VoxelGrid& grid, std::optional<size_t> traversalIndex) {
    const size_t kernel = traversalIndex ? 1 + *traversalIndex : 0;
    return {.variant = traversalIndex ? kFirstVoxelShadows + *traversalIndex : kGridShadows,
            .traceAggregates = spirv::trace_aggregates_comp.at(kernel),
            .traceSamples = spirv::trace_samples_comp.at(kernel),
            .tracePixels = spirv::trace_pixels_comp.at(kernel),
            .space = {grid.origin, grid.voxelSize}};
}

} // namespace myriad
