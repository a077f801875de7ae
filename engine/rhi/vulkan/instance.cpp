#include <myriad/rhi/vulkan/instance.h>

#include <myriad/platform/system_library.h>
#include <myriad/rhi/vulkan/context.h>

namespace myriad::rhi::vulkan {

GladVulkanContext loadFunctions(VkInstance instance, VkPhysicalDevice physical) {
    struct Loader {
        PFN_vkGetInstanceProcAddr find;
        VkInstance instance;
    } loader{reinterpret_cast<PFN_vkGetInstanceProcAddr>(
                 platform::loadSystemFunction(platform::SystemLibrary::Vulkan, "vkGetInstanceProcAddr")),
             instance};
    const auto load = [](void* data, const char* name) {
        const Loader& from = *static_cast<Loader*>(data);
        const PFN_vkVoidFunction global = from.find(VK_NULL_HANDLE, name);
        return global || !from.instance ? global : from.find(from.instance, name);
    };
    GladVulkanContext vk{};
    gladLoadVulkanContextUserPtr(&vk, physical, load, &loader);
    if (!vk.CreateInstance)
        throw Error("the Vulkan loader is too old");
    return vk;
}

Instance::Instance(DeviceDesc requested)
    : desc(std::move(requested)), vk(loadFunctions(VK_NULL_HANDLE, VK_NULL_HANDLE)), hasLabels(vk.EXT_debug_utils) {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Myriad", .apiVersion = VK_API_VERSION_1_2};
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                             .enabledValidationFeatureCount = 1,
                                             .pEnabledValidationFeatures = &synchronization};
    const char* layer = "VK_LAYER_KHRONOS_validation";
    std::vector<const char*> extensions = desc.window ? desc.window->vulkanExtensions() : std::vector<const char*>();
    if (hasLabels)
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (desc.validate)
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = desc.validate ? &validation : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = desc.validate ? 1U : 0U,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    check(vk.CreateInstance(&info, nullptr, &handle), "starting Vulkan");
    vk = loadFunctions(handle, VK_NULL_HANDLE);
    if (desc.validate)
        enableDebugOutput();
}

// The loader finds no function of an extension that the host left off.
Instance::Instance(const VulkanHost& host, DeviceDesc requested)
    : desc(std::move(requested)), vk(loadFunctions(host.instance.as<VkInstance>(), VK_NULL_HANDLE)),
      hasLabels(vk.CmdBeginDebugUtilsLabelEXT != nullptr), handle(host.instance.as<VkInstance>()) {}

Instance::~Instance() {
    if (messenger_)
        vk.DestroyDebugUtilsMessengerEXT(handle, messenger_, nullptr);
    if (!desc.host)
        vk.DestroyInstance(handle, nullptr);
}

void Instance::enableDebugOutput() {
    const auto report = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                           const VkDebugUtilsMessengerCallbackDataEXT* data, void* log) -> VkBool32 {
        static_cast<MessageLog*>(log)->add(data->pMessage);
        return VK_FALSE;
    };
    const VkDebugUtilsMessengerCreateInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                  .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                     VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                  .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                                                                 VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
                                                  .pfnUserCallback = report,
                                                  .pUserData = &messages};
    check(vk.CreateDebugUtilsMessengerEXT(handle, &info, nullptr, &messenger_), "starting validation");
}

} // namespace myriad::rhi::vulkan
