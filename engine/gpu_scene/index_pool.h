#pragma once

#include <myriad/gpu_scene/range_allocator.h>
#include <myriad/rhi/device.h>

#include <deque>

namespace myriad {

/// Allocates ranges of a few large index buffers. It must outlive them.
class IndexPool {
public:
    struct Range {
        const rhi::Buffer* buffer = nullptr;
        RangeAllocator::Allocation indices;
    };

    explicit IndexPool(rhi::Device& device) : device_(device) {}

    /// Records the upload of `indices`, which must not be empty, to a new range.
    Range upload(std::span<const uint32_t> indices);

private:
    struct Block {
        rhi::Buffer buffer;
        RangeAllocator allocator;
    };

    /// Allocates in the first block that has space, or in a new one.
    Range allocate(size_t indexCount);

    rhi::Device& device_;
    std::deque<Block> blocks_;
};

} // namespace myriad
