#pragma once

#include <myriad/rhi/device.h>

#include <atomic>
#include <unordered_map>

namespace myriad {

/// A pool of 32-bit words on the CPU with a GPU copy, which shaders read through WORD_POOL of voxel/pool.glsl. The copy
/// is a buffer, which is faster, or a texture if it exceeds the buffer size limit. Only dirty pages are uploaded.
class WordPool {
public:
    static constexpr size_t kMaxWords = size_t{1} << 28U;

    /// `name` is the shader's argument to WORD_POOL. The first `fixedWords` words are allocated at construction.
    WordPool(const std::string& name, size_t fixedWords);

    /// Allocates `words` words and returns their address. They are zero unless reused after `release`. Throws Error if
    /// the pool would exceed kMaxWords.
    uint32_t allocate(size_t words);
    void release(uint32_t address, size_t words) { freeLists_[words].push_back(address); }
    /// Reserves capacity, so that allocating `extraWords` more words does not reallocate.
    void reserve(size_t extraWords);

    uint32_t operator[](size_t address) const { return words_[address]; }
    /// Concurrent calls are safe for different addresses.
    void set(size_t address, uint32_t word) {
        if (std::exchange(words_[address], word) != word)
            std::atomic_ref(dirtyPages_[address / kPageWords]).store(1, std::memory_order_relaxed);
    }
    void setMask(size_t address, uint64_t mask) {
        set(address, static_cast<uint32_t>(mask));
        set(address + 1, static_cast<uint32_t>(mask >> 32U));
    }
    uint64_t maskAt(size_t address) const { return words_[address] | uint64_t{words_[address + 1]} << 32U; }

    void upload(rhi::Device& device);
    rhi::Bindings bindings() const { return {{bufferName_, buffer_}, {textureName_, texture_}}; }
    /// Returns the specialization constant that a pipeline needs to read the pool, if any.
    std::optional<rhi::Constant> constant() const;
    size_t memoryBytes() const { return buffer_.bytes() + texture_.bytes(); }

private:
    static constexpr size_t kPageWords = 512;

    void requireCapacity(size_t extraWords) const;
    void makeGpuCopy(rhi::Device& device);
    /// Returns the dirty ranges and clears their flags. No range spans two rows of the texture.
    std::vector<rhi::ByteRange> takeDirtyRanges();

    std::string name_, bufferName_, textureName_;
    std::vector<uint32_t> words_; ///< Padded to whole pages.
    size_t used_ = 0;
    std::vector<char> dirtyPages_;
    std::unordered_map<size_t, std::vector<uint32_t>> freeLists_; ///< Free lists, keyed by size in words.
    size_t gpuWords_ = 0;
    bool inTexture_ = false;
    rhi::Buffer buffer_;
    rhi::Texture texture_;
};

} // namespace myriad
