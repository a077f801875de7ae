#pragma once

#include <myriad/gpu_scene/range_allocator.h>
#include <myriad/rhi/device.h>

namespace myriad {

/// Creates a data texture of at least `entryCount` entries, which compute shaders can write.
rhi::Texture createDataImage(rhi::Device& device, const std::string& name, size_t entryCount);

/// A growable GPU array of 16-byte entries, with an allocator. It lives in a storage buffer while it is small enough,
/// and otherwise in a data texture (gpu_scene/data_texture.glsl), which holds 4 GiB, takes none of a shader's eight
/// storage buffers, and can be read by a vertex shader. An address is the index of an entry.
class DataPool {
public:
    using Allocation = RangeAllocator::Allocation;

    /// Every allocation starts at a multiple of this address.
    static constexpr size_t kAlignment = 4;

    /// The pool moves to a texture when it exceeds `maxBufferBytes`. With 0 it is always in one.
    DataPool(rhi::Device& device, std::string name, size_t maxBufferBytes);

    /// Allocates at least `entryCount` entries. GPU memory grows at the next write, so allocate a batch of ranges
    /// before writing any. Throws Error past 4 GiB.
    Allocation allocate(size_t entryCount);
    /// Records an upload of `entries`, starting at `address`.
    void write(size_t address, rhi::Bytes entries);
    /// Records an upload of equally long elements, each to its own address. No two may overlap.
    void scatter(std::span<const uint32_t> addresses, rhi::Bytes elements);
    /// Makes the allocated ranges writable, and returns the bindings for gpu_scene/pool_store.glsl.
    rhi::Bindings getWriteBindings();

    bool isInTexture() const { return isInTexture_; }
    /// These change when the pool grows. The one that is not in use is a small placeholder.
    const rhi::Buffer& getBuffer() const { return buffer_; }
    const rhi::Texture& getTexture() const { return texture_; }
    /// Returns one past the last allocated address.
    size_t getEnd() const { return allocator_.getEnd(); }

private:
    void growToAllocations();
    rhi::Buffer createBuffer(size_t entryCount) const;
    rhi::Texture createTexture(size_t entryCount) const { return createDataImage(device_, name_, entryCount); }
    /// Dispatches update_pool.comp, which writes `entryCount` entries of the pool.
    void dispatchUpdate(uint32_t mode, const rhi::Buffer& sourceBuffer, const rhi::Texture& sourceTexture,
                        size_t entryCount, size_t entriesPerElement);

    rhi::Device& device_;
    std::string name_;
    size_t maxBufferBytes_;
    RangeAllocator allocator_;
    size_t capacity_ = 0;
    bool isInTexture_;
    rhi::Buffer buffer_, staging_;
    rhi::Texture texture_, noTexture_;
};

} // namespace myriad
