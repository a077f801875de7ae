#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// Statistics of one frame's light assignment.
struct ClusterStats {
    uint32_t bricks = 0;           ///< Number of bricks with a marked cell.
    uint32_t pairs = 0;            ///< Number of (light, brick) pairs.
    uint32_t clusters = 0;         ///< Number of marked cells.
    uint32_t references = 0;       ///< Total length of all lists.
    uint32_t foldedReferences = 0; ///< Folded lights summed over all cells, plus the lights in the light tree.
    uint32_t maxList = 0;          ///< Maximum list length.
    double lightsPerPixel = 0;     ///< Mean list length over the pixels that show a surface.
    bool budgetActed = false;      ///< Whether any light was folded or merged into an aggregate emitter.
    double shadowRaysPerPixel = 0; ///< Rays from surface samples and from pixels, divided by the image's pixel count.
};

/// Runs `kernel` with one thread per pixel of `depthBuffer`, waits, and returns the sum of the values divided by the
/// sum of the weights. Each thread adds a value and a weight to its row's uvec2 in the buffer `Rows`.
double computeMeanOverPixels(rhi::Device& device, const rhi::Shader& kernel, const rhi::Bindings& bindings,
                             const rhi::Texture& depthBuffer);

} // namespace myriad
