#pragma once

#include <myriad/voxel/methods/flat_masks.h>

namespace myriad {

/// Adds to the flat masks one byte per block: the distance to the nearest non-empty block, in blocks.
class DistanceField final : public FlatMasks {
public:
    enum class Metric {
        Manhattan,
        Euclidean,
        Octants, ///< Eight Manhattan fields, each over the blocks in one direction octant.
    };

    DistanceField(const VoxelGrid& grid, Metric metric);

    bool update(const VoxelBox&) override { return false; }
    void upload(rhi::Device& device) override;
    rhi::Bindings bindings() const override {
        return FlatMasks::bindings() + rhi::Bindings{{"blockDistances", texture_}};
    }
    size_t memoryBytes() const override { return FlatMasks::memoryBytes() + texture_.bytes(); }

private:
    uvec3 texels_;
    std::vector<uint8_t> distances_; ///< Freed after the upload.
    rhi::Texture texture_;
};

} // namespace myriad
