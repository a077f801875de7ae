#include <myriad/voxel/methods/flat_masks.h>

namespace myriad {

FlatMasks::FlatMasks(const VoxelGrid& grid, size_t extraBytesPerBlock)
    : VoxelStructure(grid), dirtyBlocks_{grid.box().coarsened(VoxelGrid::kBlockShift)} {
    if (const size_t bytes = dirtyBlocks_[0].count() * (sizeof(uint64_t) + extraBytesPerBlock); bytes > kMaxBytes)
        throw Error("the grid is too large for this method: it would take {} MiB, and the limit is {}", bytes >> 20U,
                    kMaxBytes >> 20U);
}

bool FlatMasks::update(const VoxelBox& edited) {
    dirtyBlocks_.push_back(edited.coarsened(VoxelGrid::kBlockShift));
    return true;
}

void FlatMasks::upload(rhi::Device& device) {
    constexpr int kSlices = 32; // Per upload, so that the CPU never holds the whole texture.
    const uvec3 size = grid().box().coarsened(VoxelGrid::kBlockShift).size();
    if (!masks_)
        masks_ = device.createTexture(
            {.name = "block masks", .format = rhi::Format::Rg32Uint, .size = uvec2(size), .depth = size.z});
    std::vector<uint64_t> texels;
    for (const VoxelBox& blocks : std::exchange(dirtyBlocks_, {})) {
        for (VoxelBox slab = blocks; slab.min.z < blocks.end.z; slab.min.z += kSlices) {
            slab.end.z = std::min(slab.min.z + kSlices, blocks.end.z);
            texels.clear();
            slab.forEach([&](ivec3 block) { texels.push_back(grid().maskOf(block)); });
            device.commands().write(masks_, texels, {.corner = slab.min, .size = slab.size()});
        }
    }
}

} // namespace myriad
