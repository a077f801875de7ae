#include <myriad/gpu_scene/data_pool.h>

#include "spirv.h"

#include <myriad/shaders/gpu_scene/types.h>

#include <algorithm>
#include <bit>

namespace myriad {
namespace {

constexpr size_t kEntryBytes = sizeof(uvec4);
constexpr size_t kRowEntries = size_t{1} << gpu::kDataTextureWidthBits;
constexpr size_t kMaxPoolEntries = kRowEntries * rhi::profile::kTextureSide;

/// NVIDIA's OpenGL and OpenGL ES (driver 580) lose the GPU if a BVH's buffer is edited while earlier commands are in
/// flight, despite the barriers. Waiting for those commands avoids it.
void waitBeforeUpload(rhi::Device& device) {
    if (device.info().api != rhi::Api::Vulkan && device.info().name.find("NVIDIA") != std::string::npos)
        device.finish();
}

} // namespace

DataPool::DataPool(rhi::Device& device, std::string name, size_t maxBufferBytes)
    : device_(device), name_(std::move(name)),
      maxBufferBytes_(std::min(maxBufferBytes, rhi::profile::kStorageBufferBytes)), isInTexture_(maxBufferBytes == 0),
      buffer_(createBuffer(kAlignment)), texture_(createTexture(kAlignment)), noTexture_(createTexture(1)) {}

DataPool::Allocation DataPool::allocate(size_t entryCount) {
    Allocation allocation =
        allocator_.allocate(divideRoundingUp(std::max<size_t>(entryCount, 1), kAlignment) * kAlignment);
    if (allocator_.getEnd() > kMaxPoolEntries)
        throw Error("the scene is too large: its {} take more than {} GiB", name_,
                    kMaxPoolEntries * kEntryBytes >> 30U);
    return allocation;
}

void DataPool::write(size_t address, rhi::Bytes entries) {
    growToAllocations();
    if (!isInTexture_) {
        waitBeforeUpload(device_);
        return device_.commands().write(buffer_, entries, address * kEntryBytes);
    }
    // The range is at most a partial row, a block of whole rows, and another partial row.
    for (std::span<const std::byte> rest = entries; !rest.empty();) {
        const uvec2 corner(address % kRowEntries, address / kRowEntries);
        const size_t width = std::min(rest.size() / kEntryBytes, kRowEntries - corner.x);
        const size_t height = width == kRowEntries ? rest.size() / kEntryBytes / kRowEntries : 1;
        device_.commands().write(texture_, rest.first(width * height * kEntryBytes),
                                 {.corner = {corner, 0}, .size = uvec3(width, height, 1)});
        rest = rest.subspan(width * height * kEntryBytes);
        address += width * height;
    }
}

void DataPool::scatter(std::span<const uint32_t> addresses, rhi::Bytes elements) {
    constexpr size_t kMaxDirectWrites = 4;
    constexpr size_t kMaxElementsPerDispatch = 32768;
    if (addresses.empty())
        return;
    const size_t elementBytes = elements.size() / addresses.size();
    if (addresses.size() <= kMaxDirectWrites) {
        for (size_t i = 0; i < addresses.size(); ++i)
            write(addresses[i], elements.subspan(i * elementBytes, elementBytes));
        return;
    }
    growToAllocations();
    for (size_t first = 0; first < addresses.size(); first += kMaxElementsPerDispatch) {
        const size_t count = std::min(addresses.size() - first, kMaxElementsPerDispatch);
        if (const size_t bytes = std::bit_ceil(count * (elementBytes + kEntryBytes)); staging_.bytes() < bytes)
            staging_ = device_.createBuffer({.name = "scattered " + name_, .size = bytes});
        if (!isInTexture_)
            waitBeforeUpload(device_);
        device_.commands().write(staging_, elements.subspan(first * elementBytes, count * elementBytes));
        device_.commands().write(staging_, addresses.subspan(first, count), count * elementBytes);
        dispatchUpdate(gpu::kScatter, staging_, noTexture_, count * elementBytes / kEntryBytes,
                       elementBytes / kEntryBytes);
    }
}

rhi::Bindings DataPool::getWriteBindings() {
    growToAllocations();
    return {{"PoolBuffer", buffer_}, {"poolImage", texture_}};
}

void DataPool::growToAllocations() {
    const size_t required = allocator_.getEnd();
    if (required <= capacity_)
        return;
    // Geometric growth keeps the copies' amortized cost constant. It must not move the pool to a texture early.
    const bool needsTexture = isInTexture_ || required * kEntryBytes > maxBufferBytes_;
    const size_t capacity =
        std::clamp(capacity_ + capacity_ / 4, required, needsTexture ? kMaxPoolEntries : maxBufferBytes_ / kEntryBytes);
    rhi::Buffer otherBuffer = createBuffer(needsTexture ? kAlignment : capacity);
    rhi::Texture otherTexture = createTexture(needsTexture ? capacity : kAlignment);
    std::swap(buffer_, otherBuffer);
    std::swap(texture_, otherTexture);
    const bool wasInTexture = std::exchange(isInTexture_, needsTexture);
    const size_t oldCapacity =
        std::exchange(capacity_, (needsTexture ? texture_.bytes() : buffer_.bytes()) / kEntryBytes);
    if (oldCapacity > 0)
        dispatchUpdate(wasInTexture ? gpu::kCopyTexture : gpu::kCopyBuffer, otherBuffer, otherTexture, oldCapacity, 1);
}

rhi::Buffer DataPool::createBuffer(size_t entryCount) const {
    return device_.createBuffer({.name = name_, .size = entryCount * kEntryBytes});
}

void DataPool::dispatchUpdate(uint32_t mode, const rhi::Buffer& sourceBuffer, const rhi::Texture& sourceTexture,
                              size_t entryCount, size_t entriesPerElement) {
    device_.commands().dispatch(device_.createPipeline({.compute = spirv::update_pool_comp[isInTexture_ ? 1 : 0]}),
                                {{"SourceBuffer", sourceBuffer},
                                 {"sourceTexture", sourceTexture},
                                 {"PoolBuffer", buffer_},
                                 {"poolImage", texture_}},
                                uvec3(std::min(entryCount, kRowEntries), divideRoundingUp(entryCount, kRowEntries), 1),
                                uvec3(mode, entryCount, entriesPerElement));
}

rhi::Texture createDataImage(rhi::Device& device, const std::string& name, size_t entryCount) {
    return device.createTexture(
        {.name = name,
         .format = rhi::Format::Rgba32Uint,
         .size = uvec2(std::min(entryCount, kRowEntries), divideRoundingUp(entryCount, kRowEntries)),
         .source = rhi::Source::Compute});
}

} // namespace myriad
