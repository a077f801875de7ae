#pragma once

#include <myriad/voxel/structure.h>

namespace myriad {

/// One occupancy bit per voxel, in a 3D texture with one texel per block. The two flat DDAs use it.
class FlatMasks : public VoxelStructure {
public:
    static constexpr size_t kMaxBytes = size_t{3} << 29U;

    /// Throws Error if the masks plus `extraBytesPerBlock` per block would exceed kMaxBytes.
    explicit FlatMasks(const VoxelGrid& grid, size_t extraBytesPerBlock = 0);

    bool update(const VoxelBox& edited) override;
    void upload(rhi::Device& device) override;
    rhi::Bindings bindings() const override { return {{"blockMasks", masks_}}; }
    size_t memoryBytes() const override { return masks_.bytes(); }

private:
    std::vector<VoxelBox> dirtyBlocks_;
    rhi::Texture masks_;
};

} // namespace myriad
