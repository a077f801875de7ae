#pragma once

#include <myriad/rhi/vulkan/context.h>

namespace myriad::rhi::vulkan {

/// Owns one child of the device. `kDestroy` is the function of the table that destroys it.
template <class T, auto kDestroy>
class Owned {
public:
    explicit Owned(const Context& context) : context_(context) {}
    /// Borrows the host's object `native`, and does not destroy it.
    Owned(const Context& context, NativeHandle native) : handle(native.as<T>()), context_(context), borrowed_(true) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        if (!borrowed_)
            (context_.vk.*kDestroy)(context_.device, handle, nullptr);
    }

    T handle = VK_NULL_HANDLE;

private:
    const Context& context_;
    bool borrowed_ = false;
};

using Memory = Owned<VkDeviceMemory, &GladVulkanContext::FreeMemory>;

struct Semaphore : Owned<VkSemaphore, &GladVulkanContext::DestroySemaphore> {
    explicit Semaphore(const Context& context);
};

VkFormat toVulkan(Format format);

struct VulkanBuffer final : Object<BufferDesc> {
    enum class MemoryLocation { Gpu, Upload, Readback };

    VulkanBuffer(const Context& context, const BufferDesc& description, MemoryLocation location);
    VulkanBuffer(const Context& context, const BufferDesc& description, NativeHandle native)
        : Object(description), memory(context), buffer(context, native) {}

    Memory memory;
    Owned<VkBuffer, &GladVulkanContext::DestroyBuffer> buffer;
    std::byte* mapped = nullptr; ///< Null for device-local buffers.
};

struct VulkanTexture final : Object<TextureDesc> {
    VulkanTexture(const Context& context, const TextureDesc& description);
    VulkanTexture(const Context& context, const TextureDesc& description, const NativeTexture& native);

    /// Returns the layout outside uploads and passes. It is constant, so layouts need no tracking.
    VkImageLayout getDefaultLayout() const {
        return hostLayout.value_or(desc.source == Source::Compute ? VK_IMAGE_LAYOUT_GENERAL
                                                                  : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
    VkImageLayout getAttachmentLayout() const {
        return desc.format == Format::Depth32Float ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                                   : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    }
    VkImageSubresourceRange getSubresourceRange() const {
        const bool depth = desc.format == Format::Depth32Float;
        return {static_cast<VkImageAspectFlags>(depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT), 0,
                desc.levels, 0, 1};
    }

    Memory memory;
    Owned<VkImage, &GladVulkanContext::DestroyImage> image;
    Owned<VkImageView, &GladVulkanContext::DestroyImageView> view;
    std::optional<VkImageLayout> hostLayout;
};

struct VulkanSampler final : Object<SamplerDesc> {
    VulkanSampler(const Context& context, const SamplerDesc& description);

    Owned<VkSampler, &GladVulkanContext::DestroySampler> sampler;
};

inline VkBuffer getBufferHandle(Object<BufferDesc>& buffer) {
    return static_cast<VulkanBuffer&>(buffer).buffer.handle;
}

inline VulkanTexture& asVulkanTexture(Object<TextureDesc>& texture) {
    return static_cast<VulkanTexture&>(texture);
}

} // namespace myriad::rhi::vulkan
