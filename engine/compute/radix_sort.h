#pragma once

#include <myriad/compute/scan.h>

namespace myriad {

/// A stable GPU radix sort of 32-bit keys with 32-bit values. Each pass counts a digit, scans the counts, and scatters.
class RadixSort {
public:
    RadixSort(rhi::Device& device, uint32_t capacity);

    /// Return the key and value buffers. Fill them before `run`, and query them again after it, since it may swap
    /// buffers.
    const rhi::Buffer& keys() const { return current_.keys; }
    const rhi::Buffer& values() const { return current_.values; }

    /// Records a sort of the first `count` pairs by the low `bits` bits of their keys. Pairs beyond `count` are not
    /// preserved.
    void run(uint32_t count, uint32_t bits = 32) { run(count, bits, noLimit_); }
    /// Records a sort whose size is known only on the GPU: the minimum of `count` and the first word of `limit`.
    void run(uint32_t count, uint32_t bits, const rhi::Buffer& limit);

    size_t memoryBytes() const { return 4 * keys().bytes() + 2 * counts_.bytes() + scan_.memoryBytes(); }

private:
    struct Pairs {
        rhi::Buffer keys, values;
    };

    rhi::Commands& commands_;
    Scan scan_;
    rhi::Pipeline count_, scatter_;
    Pairs current_, pingPong_;
    rhi::Buffer counts_, starts_, noLimit_;
};

} // namespace myriad
