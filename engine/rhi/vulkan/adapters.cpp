// Finds Vulkan's devices, and whether each meets the profile.
#include <myriad/rhi/vulkan/context.h>

#include <algorithm>

namespace myriad::rhi::vulkan {
namespace {

bool has(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& extension) { return extension.extensionName == name; });
}

std::string findProblem(const Instance& instance, VkPhysicalDevice physical,
                        const VkPhysicalDeviceProperties& properties) {
    const GladVulkanContext& vk = instance.vk;
    if (properties.apiVersion < VK_API_VERSION_1_2)
        return "it needs Vulkan 1.2";
    const auto extensions = enumerate<VkExtensionProperties>(vk.EnumerateDeviceExtensionProperties, physical, nullptr);
    for (const char* name : getDeviceExtensions(instance.desc))
        if (!has(extensions, name))
            return fmt::format("it lacks {}", name);
    if (!findQueueFamily(enumerate<VkQueueFamilyProperties>(vk.GetPhysicalDeviceQueueFamilyProperties, physical)))
        return "it has no queue for both graphics and compute";
    VkPhysicalDeviceFeatures features{};
    vk.GetPhysicalDeviceFeatures(physical, &features);
    if (!features.fragmentStoresAndAtomics)
        return "its fragment shaders cannot write to buffers";
    VkFormatProperties depth{};
    vk.GetPhysicalDeviceFormatProperties(physical, VK_FORMAT_D32_SFLOAT, &depth);
    if ((depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) == 0)
        return "it has no depth buffer of 32-bit floats";
    // Vulkan guarantees the rest of the profile.
    const VkPhysicalDeviceLimits& limits = properties.limits;
    if (limits.maxPerStageDescriptorStorageBuffers < profile::kStorageBuffers ||
        std::min({limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0],
                  limits.maxComputeWorkGroupSize[1]}) < profile::kGroupInvocations ||
        limits.maxFragmentCombinedOutputResources < profile::kStorageBuffers + profile::kColorTargets ||
        limits.maxImageDimension3D < profile::kVolumeSide)
        return "its limits are below the portable profile";
    return {};
}

DeviceInfo describe(const Instance& instance, VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties{};
    instance.vk.GetPhysicalDeviceProperties(physical, &properties);
    VkPhysicalDeviceFeatures features{};
    instance.vk.GetPhysicalDeviceFeatures(physical, &features);
    DeviceInfo info{.name = properties.deviceName,
                    .version = fmt::format("Vulkan {}.{}", VK_API_VERSION_MAJOR(properties.apiVersion),
                                           VK_API_VERSION_MINOR(properties.apiVersion)),
                    .problem = findProblem(instance, physical, properties),
                    .maxTextureSide = properties.limits.maxImageDimension2D,
                    .hasMultiDraw = usesMultiDraw(instance.desc, features)};
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        info.kind = DeviceKind::Discrete;
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        info.kind = DeviceKind::Software;
    return info;
}

Adapter createAdapter(const std::shared_ptr<Instance>& instance, VkPhysicalDevice physical) {
    return {describe(*instance, physical), [=] { return makeBackend(instance, physical); }};
}

} // namespace
} // namespace myriad::rhi::vulkan

namespace myriad::rhi {

std::vector<Adapter> findVulkanAdapters(const DeviceDesc& desc) {
    const auto instance = std::make_shared<vulkan::Instance>(desc);
    std::vector<Adapter> adapters;
    for (VkPhysicalDevice physical :
         vulkan::enumerate<VkPhysicalDevice>(instance->vk.EnumeratePhysicalDevices, instance->handle))
        adapters.push_back(vulkan::createAdapter(instance, physical));
    if (adapters.empty())
        throw Error("no driver finds a device");
    return adapters;
}

Adapter adoptHost(const VulkanHost& host, const DeviceDesc& desc) {
    return vulkan::createAdapter(std::make_shared<vulkan::Instance>(host, desc),
                                 host.physicalDevice.as<VkPhysicalDevice>());
}

} // namespace myriad::rhi
