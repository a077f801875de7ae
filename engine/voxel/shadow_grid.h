#pragma once

#include <myriad/scene/scene.h>
#include <myriad/voxel/tracer.h>

namespace myriad {

struct ShadowGridDesc {
    /// The voxel count along the scene's longest axis, or 0 for automatic. It affects only performance.
    uint32_t resolution = 0;
    /// The memory budget of the automatic resolution, excluding 48 bytes per triangle.
    size_t memoryBytes = size_t{256} << 20U;
};

/// A static scene for shadow rays: a box grid whose voxels list the triangles that touch them. Rays skip empty space
/// through the grid, and only triangles occlude them, so shadows have exact edges. Shaders use it through
/// voxel/shadow_rays.glsl. Glass, lines and points cast no shadow.
class ShadowGrid final : public ShadowCaster {
public:
    static constexpr size_t kMaxTriangles = size_t{1} << 23U; ///< Summed over all instances.

    /// Throws Error if `scene` has more than kMaxTriangles triangles.
    ShadowGrid(rhi::Device& device, const Scene& scene, const ShadowGridDesc& desc = {});

    const rhi::Bindings& bindings() const { return bindings_; }
    /// Appends the specialization constants of voxel/shadow_rays.glsl to `constants`.
    void addConstants(std::vector<rhi::Constant>& constants) const {
        constants.insert(constants.end(), constants_.begin(), constants_.end());
    }
    Occluders getOccluders() const override;
    /// Returns the voxel grid, with its world-space origin and voxel size.
    const VoxelGrid& grid() const { return grid_; }
    size_t memoryBytes() const {
        return tracer_->memoryBytes() + lists_.memoryBytes() + planes_.bytes() + weights_.bytes();
    }

private:
    VoxelGrid grid_;
    WordPool lists_;
    std::optional<VoxelTracer> tracer_;
    rhi::Buffer planes_;
    rhi::Texture weights_;
    rhi::Bindings bindings_;
    std::vector<rhi::Constant> constants_;
};

} // namespace myriad
