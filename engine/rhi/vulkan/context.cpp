#include <myriad/rhi/vulkan/context.h>

namespace myriad::rhi::vulkan {
namespace {

bool supportsGraphicsAndCompute(const VkQueueFamilyProperties& family) {
    constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    return (family.queueFlags & kNeeded) == kNeeded;
}

} // namespace

std::optional<uint32_t> findQueueFamily(const std::vector<VkQueueFamilyProperties>& families) {
    for (uint32_t i = 0; i < families.size(); ++i)
        if (supportsGraphicsAndCompute(families[i]))
            return i;
    return std::nullopt;
}

std::vector<const char*> getDeviceExtensions(const DeviceDesc& desc) {
    std::vector<const char*> names(VulkanHost::kExtensions.begin(), VulkanHost::kExtensions.end());
    if (desc.window)
        names.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    return names;
}

bool usesMultiDraw(const DeviceDesc& desc, const VkPhysicalDeviceFeatures& available) {
    return available.multiDrawIndirect && available.drawIndirectFirstInstance && !desc.minimal && !desc.host;
}

void check(VkResult result, std::string_view what) {
    switch (result) {
    case VK_SUCCESS: return;
    case VK_ERROR_OUT_OF_HOST_MEMORY: throw OutOfMemory("{}: out of memory", what);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: throw OutOfMemory("{}: out of GPU memory", what);
    case VK_ERROR_DEVICE_LOST: throw Error("{}: the GPU was lost or reset", what);
    case VK_ERROR_SURFACE_LOST_KHR: throw Error("{}: the display was lost", what);
    case VK_ERROR_INCOMPATIBLE_DRIVER: throw Error("{}: no driver is installed", what);
    case VK_ERROR_LAYER_NOT_PRESENT: throw Error("{}: the validation layer is not installed", what);
    default: throw Error("{}: Vulkan error {}", what, static_cast<int>(result));
    }
}

Context::Context(std::shared_ptr<Instance> owner, VkPhysicalDevice chosen)
    : instance(std::move(owner)), physical(chosen), vk(loadFunctions(instance->handle, physical)),
      hasLabels(instance->hasLabels), adopted(instance->desc.host) {
    VkPhysicalDeviceProperties properties{};
    vk.GetPhysicalDeviceProperties(physical, &properties);
    limits = properties.limits;
    vk.GetPhysicalDeviceMemoryProperties(physical, &memory);
    const auto families = enumerate<VkQueueFamilyProperties>(vk.GetPhysicalDeviceQueueFamilyProperties, physical);
    queueFamily = findQueueFamily(families).value_or(0);
    if (adopted)
        adopt(std::get<VulkanHost>(*instance->desc.host));
    else
        open(properties.deviceName);
    MYRIAD_ASSERT(queueFamily < families.size() && supportsGraphicsAndCompute(families[queueFamily]),
                  "the host's queue must serve graphics and compute");
    timestampBits = families[queueFamily].timestampValidBits;
}

void Context::adopt(const VulkanHost& host) {
    device = host.device.as<VkDevice>();
    queue = host.queue.as<VkQueue>();
    queueFamily = host.queueFamily;
    features.samplerAnisotropy = host.samplerAnisotropy && !instance->desc.minimal;
    // Vulkan cannot say what a device was opened with, but it has no functions for the extensions that are off.
    if (!vk.GetDeviceProcAddr(device, "vkCmdBeginRenderingKHR") ||
        !vk.GetDeviceProcAddr(device, "vkCmdPushDescriptorSetKHR"))
        throw Error("the host's device must be opened with {} and {}", VulkanHost::kExtensions[0],
                    VulkanHost::kExtensions[1]);
}

void Context::open(const std::string& name) {
    VkPhysicalDeviceFeatures available{};
    vk.GetPhysicalDeviceFeatures(physical, &available);
    features.samplerAnisotropy = available.samplerAnisotropy && !instance->desc.minimal;
    features.fragmentStoresAndAtomics = VK_TRUE;
    features.fullDrawIndexUint32 = available.fullDrawIndexUint32;
    features.multiDrawIndirect = features.drawIndirectFirstInstance = usesMultiDraw(instance->desc, available);
    VkPhysicalDeviceHostQueryResetFeatures queries{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES,
                                                   .hostQueryReset = VK_TRUE};
    const VkPhysicalDeviceDynamicRenderingFeaturesKHR rendering{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES_KHR,
        .pNext = &queries,
        .dynamicRendering = VK_TRUE};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queueInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = queueFamily,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    const std::vector<const char*> extensions = getDeviceExtensions(instance->desc);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &rendering,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queueInfo,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    check(vk.CreateDevice(physical, &info, nullptr, &device), name);
    vk.GetDeviceQueue(device, queueFamily, 0, &queue);
}

Context::~Context() {
    if (!adopted)
        vk.DestroyDevice(device, nullptr);
}

VkDeviceMemory Context::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                 VkMemoryPropertyFlags preferred, const std::string& name) const {
    constexpr VkMemoryPropertyFlags kOrdinary = 0xF; // The other kinds need features that are not turned on.
    for (const VkMemoryPropertyFlags flags : {required | preferred, required}) {
        for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            const VkMemoryType& kind = memory.memoryTypes[type];
            if ((needs.memoryTypeBits >> type & 1U) == 0 || (kind.propertyFlags & flags) != flags ||
                (kind.propertyFlags & ~kOrdinary) != 0 || needs.size > memory.memoryHeaps[kind.heapIndex].size)
                continue;
            const VkMemoryAllocateInfo info{
                .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = type};
            VkDeviceMemory allocation = VK_NULL_HANDLE;
            if (vk.AllocateMemory(device, &info, nullptr, &allocation) == VK_SUCCESS)
                return allocation;
        }
    }
    throw OutOfMemory("{}: out of GPU memory", name);
}

void Context::setName(VkObjectType type, const void* handle, const std::string& name) const {
    if (!hasLabels)
        return;
    const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = reinterpret_cast<uint64_t>(handle),
                                             .pObjectName = name.c_str()};
    vk.SetDebugUtilsObjectNameEXT(device, &info);
}

} // namespace myriad::rhi::vulkan
