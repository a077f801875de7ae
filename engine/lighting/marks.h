#pragma once

#include <myriad/rhi/device.h>
#include <myriad/scene/light.h>
#include <myriad/shaders/lighting/samples/types.h>

namespace myriad {

/// Indices into the CMake list MYRIAD_ALL_SHADOWS, which has a shader variant for each kind of occluder.
/// MYRIAD_RASTER_SHADOWS ends before the voxel variants, of which there is one for each traversal method.
enum ShadowVariant : size_t { kNoShadows, kGridShadows, kBvhShadows, kFirstVoxelShadows };

/// The coordinate system in which a structure traces its rays.
struct RaySpace {
    dvec3 origin{0};       ///< In world space.
    double unitMetres = 1; ///< The length of one unit, such as a voxel's edge.

    /// Returns it for shaders whose positions are relative to `shaderOrigin`.
    gpu::RaySpace pack(const dvec3& shaderOrigin) const {
        return {(shaderOrigin - origin) / unitMetres, static_cast<float>(1 / unitMetres)};
    }
};

/// The geometry that casts shadows in one frame. It refers to the resources of the structure that returned it.
struct Occluders {
    size_t variant = kNoShadows;
    /// The kernels of shaders/lighting/shadows, in that variant.
    const rhi::Shader* traceAggregates = nullptr;
    const rhi::Shader* traceSamples = nullptr;
    const rhi::Shader* tracePixels = nullptr;
    std::vector<rhi::Constant> constants;
    rhi::Bindings bindings;
    RaySpace space;
};

/// A structure for shadow rays against triangles: a SceneBvh, which follows a GpuScene, or a static ShadowGrid.
class ShadowCaster {
public:
    virtual ~ShadowCaster() = default;

    /// Returns the current geometry. Call it in each frame, since an edit can change it.
    virtual Occluders getOccluders() const = 0;
};

/// Makes a Clipmap trace shadows.
struct ShadowInputs {
    Occluders occluders;
    /// The shadow pass traces these from every pixel. There are at most 16.
    std::span<const DirectionalLight> directionalLights;
    /// Maximum number of punctual lights that are traced from one pixel, in [2, 32].
    uint32_t maxPixelRays = gpu::kMaxShadowRays;
};

/// The visible surfaces and volumes. Only their cells get lists.
struct Marks {
    const rhi::Texture* depth = nullptr; ///< Marks each of its surfaces. It has the view's size, and one sample.
    std::span<const Bounds> boxes;       ///< Marks the part of each box that is in view, for particles or fog.
    /// Records commands whose shaders call markPatch of lighting/clipmap/marking.glsl, with these bindings.
    std::function<void(const rhi::Bindings&)> draw;
    /// Records commands whose shaders call addSurfaceSample of lighting/samples/add_sample.glsl for the points of
    /// `draw`, with these bindings. Without it, their cells are sampled as volumes, like those of `boxes`.
    std::function<void(const rhi::Bindings&)> drawSamples;
    /// An unsigned integer texture whose first channel has packDirection of the vertex normal at each pixel of `depth`.
    /// Without it, normals are estimated from `depth`.
    const rhi::Texture* normals = nullptr;
    const ShadowInputs* shadows = nullptr; ///< Null for lighting without shadows.
};

} // namespace myriad
