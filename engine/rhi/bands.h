#pragma once

#include <myriad/rhi/device.h>

namespace myriad::rhi {

/// Records work on an image of `size` through `record(firstRow, rows)`. If the device needs short submissions, the work
/// is split into bands of about `pixels` pixels with one submission each.
void recordInBands(Device& device, uvec2 size, const auto& record, uint32_t pixels = 1U << 20U) {
    const uint32_t rows = device.info().needsShortSubmissions ? std::max(pixels / size.x, 1U) : size.y;
    for (uint32_t row = 0; row < size.y; row += rows) {
        if (row > 0)
            device.submit();
        record(row, std::min(rows, size.y - row));
    }
}

} // namespace myriad::rhi
