#include <myriad/gpu_scene/index_pool.h>

#include <algorithm>

namespace myriad {

IndexPool::Range IndexPool::upload(std::span<const uint32_t> indices) {
    Range range = allocate(indices.size());
    device_.commands().write(*range.buffer, indices, range.indices->first * sizeof(uint32_t));
    return range;
}

IndexPool::Range IndexPool::allocate(size_t indexCount) {
    constexpr size_t kMinBlockIndices = size_t{1} << 14U;
    size_t totalCapacity = 0;
    for (Block& block : blocks_) {
        const size_t capacity = block.buffer.bytes() / sizeof(uint32_t);
        if (RangeAllocator::Allocation range = block.allocator.allocate(indexCount);
            range->first + indexCount <= capacity)
            return {&block.buffer, std::move(range)};
        totalCapacity += capacity;
    }
    rhi::Buffer buffer = device_.createBuffer(
        {.name = "indices", .size = std::max({indexCount, totalCapacity / 4, kMinBlockIndices}) * sizeof(uint32_t)});
    Block& block = blocks_.emplace_back();
    block.buffer = std::move(buffer);
    return {&block.buffer, block.allocator.allocate(indexCount)};
}

} // namespace myriad
