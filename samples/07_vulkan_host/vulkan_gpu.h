// What any Vulkan program starts with: a device, memory, and a way to submit.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

inline void check(VkResult result) {
    if (result < VK_SUCCESS)
        throw std::runtime_error("Vulkan error " + std::to_string(result));
}

class VulkanGpu {
public:
    struct Buffer {
        VkBuffer buffer;
        void* mapped;
    };
    struct Target {
        VkImage image;
        VkImageView view;
        VkImageSubresourceRange range;
    };

    /// Opens the first device, and assumes that its first queue draws and computes.
    explicit VulkanGpu(std::span<const char* const> extensions) {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_2};
        const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                .pApplicationInfo = &application};
        check(vkCreateInstance(&instanceInfo, nullptr, &instance));
        uint32_t count = 1;
        check(vkEnumeratePhysicalDevices(instance, &count, &physicalDevice));

        // Myriad needs these three features.
        const VkPhysicalDeviceFeatures features{.fragmentStoresAndAtomics = VK_TRUE};
        VkPhysicalDeviceHostQueryResetFeatures queries{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES, .hostQueryReset = VK_TRUE};
        const VkPhysicalDeviceDynamicRenderingFeatures rendering{
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES,
            .pNext = &queries,
            .dynamicRendering = VK_TRUE};
        const float priority = 1;
        const VkDeviceQueueCreateInfo queueInfo{
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &rendering,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queueInfo,
                                      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                      .ppEnabledExtensionNames = extensions.data(),
                                      .pEnabledFeatures = &features};
        check(vkCreateDevice(physicalDevice, &info, nullptr, &device));
        vkGetDeviceQueue(device, 0, 0, &queue);
        pool_ = make(vkCreateCommandPool, vkDestroyCommandPool, {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
    }
    VulkanGpu(const VulkanGpu&) = delete;
    VulkanGpu& operator=(const VulkanGpu&) = delete;

    ~VulkanGpu() {
        vkDeviceWaitIdle(device);
        for (; !cleanup_.empty(); cleanup_.pop_back())
            cleanup_.back()();
        vkDestroyDevice(device, nullptr);
        vkDestroyInstance(instance, nullptr);
    }

    /// Makes an object that lasts as long as the device.
    template <class Info, class Handle>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
        Handle handle = VK_NULL_HANDLE;
        check(create(device, &info, nullptr, &handle));
        cleanup_.emplace_back([=, this] { destroy(device, handle, nullptr); });
        return handle;
    }

    VkPipeline makePipeline(const VkGraphicsPipelineCreateInfo& info) {
        VkPipeline pipeline = VK_NULL_HANDLE;
        check(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
        cleanup_.emplace_back([=, this] { vkDestroyPipeline(device, pipeline, nullptr); });
        return pipeline;
    }

    Buffer makeBuffer(size_t bytes, VkBufferUsageFlags usage) {
        Buffer made{make(vkCreateBuffer, vkDestroyBuffer,
                         {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage})};
        VkMemoryRequirements needs{};
        vkGetBufferMemoryRequirements(device, made.buffer, &needs);
        VkDeviceMemory memory =
            allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        check(vkBindBufferMemory(device, made.buffer, memory, 0));
        check(vkMapMemory(device, memory, 0, bytes, 0, &made.mapped));
        return made;
    }

    Target makeTarget(VkExtent2D size, VkFormat format, VkImageUsageFlags usage, VkImageAspectFlags aspect) {
        Target made{.range = {aspect, 0, 1, 0, 1}};
        made.image = make(vkCreateImage, vkDestroyImage,
                          {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                           .imageType = VK_IMAGE_TYPE_2D,
                           .format = format,
                           .extent = {size.width, size.height, 1},
                           .mipLevels = 1,
                           .arrayLayers = 1,
                           .samples = VK_SAMPLE_COUNT_1_BIT,
                           .usage = usage});
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device, made.image, &needs);
        check(vkBindImageMemory(device, made.image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
        made.view = make(vkCreateImageView, vkDestroyImageView,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          .image = made.image,
                          .viewType = VK_IMAGE_VIEW_TYPE_2D,
                          .format = format,
                          .subresourceRange = made.range});
        return made;
    }

    /// Does not wait. A program of more than a few frames would reuse its command buffers.
    void submit(const std::function<void(VkCommandBuffer)>& record) const {
        const VkCommandBufferAllocateInfo allocateInfo{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
        VkCommandBuffer commands = VK_NULL_HANDLE;
        check(vkAllocateCommandBuffers(device, &allocateInfo, &commands));
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        check(vkBeginCommandBuffer(commands, &begin));
        record(commands);
        check(vkEndCommandBuffer(commands));
        const VkSubmitInfo info{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        check(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
    }

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
        VkPhysicalDeviceMemoryProperties memory{};
        vkGetPhysicalDeviceMemoryProperties(physicalDevice, &memory);
        uint32_t type = 0; // Vulkan promises one that fits.
        while ((needs.memoryTypeBits >> type & 1U) == 0 || (memory.memoryTypes[type].propertyFlags & flags) != flags)
            ++type;
        return make(
            vkAllocateMemory, vkFreeMemory,
            {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type});
    }

    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> cleanup_;
};

/// Moves a target to another layout, between all that came before and all that follows.
inline void transition(VkCommandBuffer commands, const VulkanGpu::Target& target, VkImageLayout from,
                       VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = target.image,
                                       .subresourceRange = target.range};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}
