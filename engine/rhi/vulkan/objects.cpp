#include <myriad/rhi/vulkan/objects.h>

namespace myriad::rhi::vulkan {
namespace {

VkImageUsageFlags usageOf(const TextureDesc& desc) {
    if (desc.source == Source::Upload)
        return VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (desc.source == Source::Compute)
        return VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return desc.format == Format::Depth32Float ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                               : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
}

VkFilter toVulkan(Filter filter) {
    return filter == Filter::Linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

VkSamplerAddressMode toVulkan(Wrap wrap) {
    switch (wrap) {
    case Wrap::Repeat: return VK_SAMPLER_ADDRESS_MODE_REPEAT;
    case Wrap::Mirror: return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    case Wrap::Clamp: return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    }
    return VK_SAMPLER_ADDRESS_MODE_MAX_ENUM;
}

} // namespace

Semaphore::Semaphore(const Context& context) : Owned(context) {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    check(context.vk.CreateSemaphore(context.device, &info, nullptr, &handle), "a semaphore");
}

VkFormat toVulkan(Format format) {
    switch (format) {
    case Format::Rgba8: return VK_FORMAT_R8G8B8A8_UNORM;
    case Format::Rgba8Srgb: return VK_FORMAT_R8G8B8A8_SRGB;
    case Format::Rgba16Float: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case Format::Rg16Float: return VK_FORMAT_R16G16_SFLOAT;
    case Format::Rgba32Float: return VK_FORMAT_R32G32B32A32_SFLOAT;
    case Format::R32Float: return VK_FORMAT_R32_SFLOAT;
    case Format::R32Uint: return VK_FORMAT_R32_UINT;
    case Format::Rg32Uint: return VK_FORMAT_R32G32_UINT;
    case Format::Rgba32Uint: return VK_FORMAT_R32G32B32A32_UINT;
    case Format::Depth32Float: return VK_FORMAT_D32_SFLOAT;
    }
    return VK_FORMAT_UNDEFINED;
}

VulkanBuffer::VulkanBuffer(const Context& context, const BufferDesc& description, MemoryLocation location)
    : Object(description), memory(context), buffer(context) {
    constexpr VkBufferUsageFlags kTransfers = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    constexpr VkBufferUsageFlags kEveryUse = kTransfers | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                             VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    constexpr VkMemoryPropertyFlags kMappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const GladVulkanContext& vk = context.vk;
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = desc.size,
                                  .usage = location == MemoryLocation::Gpu ? kEveryUse : kTransfers};
    check(vk.CreateBuffer(context.device, &info, nullptr, &buffer.handle), desc.name);
    context.setName(VK_OBJECT_TYPE_BUFFER, buffer.handle, desc.name);

    VkMemoryRequirements needs{};
    vk.GetBufferMemoryRequirements(context.device, buffer.handle, &needs);
    if (location == MemoryLocation::Gpu) {
        memory.handle = context.allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, desc.name);
    } else {
        const VkMemoryPropertyFlags cached =
            location == MemoryLocation::Readback ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0;
        memory.handle = context.allocate(needs, kMappable, cached, desc.name);
        check(vk.MapMemory(context.device, memory.handle, 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void**>(&mapped)),
              desc.name);
    }
    check(vk.BindBufferMemory(context.device, buffer.handle, memory.handle, 0), desc.name);
}

VulkanTexture::VulkanTexture(const Context& context, const TextureDesc& description)
    : Object(description), memory(context), image(context), view(context) {
    const GladVulkanContext& vk = context.vk;
    const uvec3 size = desc.levelSize(0);
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = desc.depth > 0 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                                 .format = toVulkan(desc.format),
                                 .extent = {size.x, size.y, size.z},
                                 .mipLevels = desc.levels,
                                 .arrayLayers = 1,
                                 .samples = static_cast<VkSampleCountFlagBits>(desc.samples),
                                 .usage = VK_IMAGE_USAGE_SAMPLED_BIT | usageOf(desc)};
    VkImageFormatProperties offered{};
    check(vk.GetPhysicalDeviceImageFormatProperties(context.physical, info.format, info.imageType, info.tiling,
                                                    info.usage, 0, &offered),
          desc.name);
    if ((offered.sampleCounts & desc.samples) == 0)
        throw Error("{}: this device has no targets of {} samples", desc.name, desc.samples);
    if (size.x > offered.maxExtent.width || size.y > offered.maxExtent.height)
        throw Error("{}: this device's textures have at most {} texels a side", desc.name, offered.maxExtent.width);
    check(vk.CreateImage(context.device, &info, nullptr, &image.handle), desc.name);
    context.setName(VK_OBJECT_TYPE_IMAGE, image.handle, desc.name);

    VkMemoryRequirements needs{};
    vk.GetImageMemoryRequirements(context.device, image.handle, &needs);
    memory.handle = context.allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, desc.name);
    check(vk.BindImageMemory(context.device, image.handle, memory.handle, 0), desc.name);

    const VkImageViewCreateInfo viewInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = image.handle,
                                         .viewType = desc.depth > 0 ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D,
                                         .format = info.format,
                                         .subresourceRange = getSubresourceRange()};
    check(vk.CreateImageView(context.device, &viewInfo, nullptr, &view.handle), desc.name);
}

VulkanTexture::VulkanTexture(const Context& context, const TextureDesc& description, const NativeTexture& native)
    : Object(description), memory(context), image(context, native.texture), view(context, native.view),
      hostLayout(static_cast<VkImageLayout>(native.layout)) {
    MYRIAD_ASSERT(image.handle && view.handle && hostLayout != VK_IMAGE_LAYOUT_UNDEFINED,
                  "{}: on Vulkan it needs an image, a view and a layout", desc.name);
    MYRIAD_ASSERT(desc.source != Source::Compute || hostLayout == VK_IMAGE_LAYOUT_GENERAL,
                  "{}: compute shaders write to VK_IMAGE_LAYOUT_GENERAL", desc.name);
}

VulkanSampler::VulkanSampler(const Context& context, const SamplerDesc& description)
    : Object(description), sampler(context) {
    // A limit of a quarter keeps to the first level, and still tells minifying from magnifying.
    const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                   .magFilter = toVulkan(desc.magnify),
                                   .minFilter = toVulkan(desc.minify),
                                   .mipmapMode = desc.minify == Filter::Linear && desc.mipmapped
                                                     ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                     : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                   .addressModeU = toVulkan(desc.wrapU),
                                   .addressModeV = toVulkan(desc.wrapV),
                                   .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                   .anisotropyEnable = context.features.samplerAnisotropy && desc.anisotropy > 1,
                                   .maxAnisotropy = static_cast<float>(desc.anisotropy),
                                   .maxLod = desc.mipmapped ? VK_LOD_CLAMP_NONE : 0.25F};
    check(context.vk.CreateSampler(context.device, &info, nullptr, &sampler.handle), "a sampler");
}

} // namespace myriad::rhi::vulkan
