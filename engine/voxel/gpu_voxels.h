#pragma once

#include <myriad/voxel/methods/mask_tree.h>
#include <myriad/voxel/tracer.h>

#include <future>

namespace myriad {

/// A grid on the GPU: a VoxelTracer and the materials, which shaders read through voxel/materials.glsl. The grid must
/// outlive this object.
class GpuVoxels {
public:
    /// Throws Error if `grid` is too large for `traversal`.
    GpuVoxels(rhi::Device& device, const VoxelGrid& grid, Traversal traversal = Traversal::BoxGrid);

    /// Updates the GPU data after a change to the voxels in `edited` or to the palette.
    void update(const VoxelBox& edited);
    /// Returns a counter that each `update` increments.
    uint64_t version() const { return version_; }

    /// Returns the bindings of the materials and of the tracer.
    rhi::Bindings bindings();
    /// Appends to `constants` the specialization constants for reading the materials. A pipeline that casts rays also
    /// needs the tracer's. An edit can change them, so call this every frame.
    void addConstants(std::vector<rhi::Constant>& constants);

    VoxelTracer& tracer() { return tracer_; }
    const VoxelGrid& grid() const { return tracer_.grid(); }

private:
    void flush();

    rhi::Device& device_;
    std::future<std::unique_ptr<MaskTree>> building_; ///< The indices are packed while the tracer is built.
    VoxelTracer tracer_;
    std::unique_ptr<MaskTree> indices_;
    rhi::Buffer palette_;
    uint64_t version_ = 1;
    uint64_t uploaded_ = 0;
};

} // namespace myriad
