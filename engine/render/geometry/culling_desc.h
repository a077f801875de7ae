#pragma once

#include <myriad/core/math.h>

namespace myriad {

/// How the rasterizer chooses the geometry that it draws.
struct CullingDesc {
    /// The largest error of a level of detail, in pixels. With 0, meshes are drawn as they are.
    float lodPixels = 1;
    /// Skips what is outside the view, faces away or is occluded. It does not change the image.
    bool isEnabled = true;
    /// A scene with fewer triangles, lines and points gets no occlusion test and no sorting, which would cost more than
    /// they save.
    size_t minOcclusionPrimitives = 32768;
    /// The indices that the meshlets of a view may need, at most 2^25. Meshes beyond that are culled and drawn whole.
    size_t maxMeshletIndices = size_t{1} << 25U;

    bool operator==(const CullingDesc&) const = default;
};

} // namespace myriad
