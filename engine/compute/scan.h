#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// An exclusive prefix sum of 32-bit integers, by reduce-then-scan, so that no workgroup waits for another.
class Scan {
public:
    explicit Scan(rhi::Device& device);

    /// Records `sums[i] = values[0] + ... + values[i - 1]` for i in [0, `count`). `values` and `sums` must be different
    /// buffers.
    void run(const rhi::Buffer& values, const rhi::Buffer& sums, uint32_t count);

    size_t memoryBytes() const { return blockSums_.bytes(); }

private:
    rhi::Commands& commands_;
    rhi::Pipeline reduce_, scanBlocks_;
    rhi::Buffer blockSums_;
};

} // namespace myriad
