#pragma once

#include <myriad/rhi/backend.h>

#include <glad/vulkan.h>

namespace myriad::rhi::vulkan {

/// The functions that are known so far: either handle may be null. Throws Error without Vulkan's loader.
GladVulkanContext loadFunctions(VkInstance instance, VkPhysicalDevice physical);

/// Our own VkInstance, with its validation, or a host's. All devices that are found through it share it.
class Instance {
public:
    explicit Instance(DeviceDesc requested);
    Instance(const VulkanHost& host, DeviceDesc requested);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    DeviceDesc desc;
    GladVulkanContext vk;
    bool hasLabels;
    VkInstance handle = VK_NULL_HANDLE;
    MessageLog messages;

private:
    void enableDebugOutput();

    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

} // namespace myriad::rhi::vulkan
