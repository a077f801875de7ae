#pragma once

#include <myriad/lighting/view.h>
#include <myriad/shaders/voxel/types.h>
#include <myriad/voxel/structure.h>

namespace myriad {

/// The grid's faces as 8-byte quads for rasterization. It supports only the primary rays of a view.
class GreedyMesh final : public VoxelStructure {
public:
    explicit GreedyMesh(const VoxelGrid& grid);

    void upload(rhi::Device& device) override;
    rhi::Bindings bindings() const override { return {}; }
    size_t memoryBytes() const override { return quadBuffer_.bytes(); }

    /// Records a pass that writes each pixel's hit, and returns that image. `camera` must generate the rays of `view`.
    const rhi::Texture& draw(rhi::Device& device, const View& view, const gpu::VoxelCamera& camera);

private:
    std::vector<glm::vec<4, uint16_t>> quads_; ///< Freed after the upload.
    uint32_t quadCount_;
    rhi::Pipeline pipeline_;
    rhi::Buffer quadBuffer_, corners_, view_;
    rhi::Texture hits_, depth_;
};

} // namespace myriad
