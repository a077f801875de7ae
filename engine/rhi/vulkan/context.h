#pragma once

#include <myriad/rhi/vulkan/instance.h>

namespace myriad::rhi::vulkan {

/// Throws Error, saying what failed and why, for anything but success.
void check(VkResult result, std::string_view what);

/// Runs a Vulkan two-call enumeration: first the count, then the items.
template <class T>
std::vector<T> enumerate(const auto& query, const auto&... arguments) {
    uint32_t count = 0;
    query(arguments..., &count, nullptr);
    std::vector<T> items(count);
    query(arguments..., &count, items.data());
    items.resize(count);
    return items;
}

/// Returns the first of `families` that supports both graphics and compute.
std::optional<uint32_t> findQueueFamily(const std::vector<VkQueueFamilyProperties>& families);
/// Returns the extensions to enable on a device.
std::vector<const char*> getDeviceExtensions(const DeviceDesc& desc);
/// Returns DeviceInfo::hasMultiDraw. Vulkan cannot say whether a host has enabled the features.
bool usesMultiDraw(const DeviceDesc& desc, const VkPhysicalDeviceFeatures& available);

/// An open device with one queue, and its functions.
struct Context {
    Context(std::shared_ptr<Instance> owner, VkPhysicalDevice chosen);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Makes a dedicated allocation. It has all `required` flags, and the `preferred` flags if the device has such
    /// memory.
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                            VkMemoryPropertyFlags preferred, const std::string& name) const;
    void setName(VkObjectType type, const void* handle, const std::string& name) const;

    std::shared_ptr<Instance> instance;
    VkPhysicalDevice physical;
    GladVulkanContext vk{};
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;
    uint32_t queueFamily = 0;
    uint32_t timestampBits = 0;
    bool hasLabels = false;
    bool adopted = false; ///< The device is a host's.
    VkPhysicalDeviceFeatures features{};
    VkPhysicalDeviceLimits limits{};
    VkPhysicalDeviceMemoryProperties memory{};

private:
    void open(const std::string& name);
    void adopt(const VulkanHost& host);
};

std::unique_ptr<Backend> makeBackend(std::shared_ptr<Instance> instance, VkPhysicalDevice physical);

} // namespace myriad::rhi::vulkan
