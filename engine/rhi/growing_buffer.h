#pragma once

#include <myriad/rhi/device.h>

#include <algorithm>

// For buffers whose content is replaced often, at a size that varies.
namespace myriad::rhi {

/// Replaces `buffer` with a larger one, unless it has `bytes` bytes. The content is then undefined.
inline void reserveBuffer(Device& device, Buffer& buffer, const char* name, size_t bytes) {
    constexpr size_t kAlignment = 256;
    if (buffer && buffer.bytes() >= bytes)
        return;
    const size_t size = std::max({bytes, std::min(buffer.bytes() * 3 / 2, profile::kStorageBufferBytes), kAlignment});
    buffer = device.createBuffer({.name = name, .size = divideRoundingUp(size, kAlignment) * kAlignment});
}

/// Records the upload of `data` to the start of `buffer`, which grows if it must.
inline void uploadToBuffer(Device& device, Buffer& buffer, const char* name, Bytes data) {
    reserveBuffer(device, buffer, name, data.size());
    device.commands().write(buffer, data);
}

} // namespace myriad::rhi
