#include <myriad/voxel/structure.h>

namespace myriad {

void VoxelStructure::upload(rhi::Device& device) {
    for (WordPool& pool : pools_)
        pool.upload(device);
}

rhi::Bindings VoxelStructure::bindings() const {
    rhi::Bindings all;
    for (const WordPool& pool : pools_)
        all.add(pool.bindings().all());
    return all;
}

size_t VoxelStructure::memoryBytes() const {
    size_t bytes = 0;
    for (const WordPool& pool : pools_)
        bytes += pool.memoryBytes();
    return bytes;
}

void VoxelStructure::addConstants(std::vector<rhi::Constant>& constants) const {
    for (const WordPool& pool : pools_)
        if (const std::optional<rhi::Constant> constant = pool.constant())
            constants.push_back(*constant);
}

} // namespace myriad
