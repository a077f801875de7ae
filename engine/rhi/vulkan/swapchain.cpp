#include <myriad/rhi/vulkan/swapchain.h>

#include <algorithm>

namespace myriad::rhi::vulkan {

Swapchain::Swapchain(const Context& context, platform::Surface& window)
    : context_(context), window_(window),
      surface_(static_cast<VkSurfaceKHR>(window.makeVulkanSurface(context.instance->handle))) {
    VkBool32 supported = VK_FALSE;
    context.vk.GetPhysicalDeviceSurfaceSupportKHR(context.physical, context.queueFamily, surface_, &supported);
    try {
        if (!supported)
            throw Error("the device cannot present to this display");
        // Some drivers claim support and fail only here, which must happen while another device can still be chosen.
        windowSize_ = window_.pixels();
        rebuild();
    } catch (const Error&) {
        destroy();
        throw;
    }
}

Swapchain::~Swapchain() {
    destroy();
}

void Swapchain::destroy() {
    context_.vk.DestroySwapchainKHR(context_.device, swapchain_, nullptr);
    context_.vk.DestroySurfaceKHR(context_.instance->handle, surface_, nullptr);
}

std::optional<Swapchain::Target> Swapchain::acquire(VkSemaphore ready, bool vsync) {
    if (stale_ || vsync != vsync_ || window_.pixels() != windowSize_) {
        vsync_ = vsync;
        windowSize_ = window_.pixels();
        rebuild();
    }
    if (stale_)
        return std::nullopt;
    const VkResult result =
        context_.vk.AcquireNextImageKHR(context_.device, swapchain_, UINT64_MAX, ready, VK_NULL_HANDLE, &current_);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR;
    if (stale_)
        return std::nullopt;
    check(result == VK_SUBOPTIMAL_KHR ? VK_SUCCESS : result, "the window");
    return Target{images_[current_], extent_, drawn_[current_].handle};
}

void Swapchain::present() {
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn_[current_].handle,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_,
                                .pImageIndices = &current_};
    const VkResult result = context_.vk.QueuePresentKHR(context_.queue, &info);
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
    check(stale_ ? VK_SUCCESS : result, "the window");
}

void Swapchain::rebuild() {
    const GladVulkanContext& vk = context_.vk;
    check(vk.DeviceWaitIdle(context_.device), "the window");
    VkSurfaceCapabilitiesKHR capabilities{};
    check(vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(context_.physical, surface_, &capabilities), "the window");
    if ((capabilities.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0)
        throw Error("the window's images cannot be copied to");
    extent_ = {std::clamp(windowSize_.x, capabilities.minImageExtent.width, capabilities.maxImageExtent.width),
               std::clamp(windowSize_.y, capabilities.minImageExtent.height, capabilities.maxImageExtent.height)};
    stale_ = extent_.width == 0 || extent_.height == 0;
    if (stale_)
        return;

    const VkSurfaceFormatKHR format = chooseFormat();
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = std::min(capabilities.minImageCount + 1,
                                  capabilities.maxImageCount > 0 ? capabilities.maxImageCount : UINT32_MAX),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = extent_,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = capabilities.currentTransform,
        // The lowest bit, which is "opaque" wherever that is offered.
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(capabilities.supportedCompositeAlpha &
                                                                   -capabilities.supportedCompositeAlpha),
        .presentMode = chooseMode(),
        .clipped = VK_TRUE,
        .oldSwapchain = std::exchange(swapchain_, VK_NULL_HANDLE)};
    const VkResult result = vk.CreateSwapchainKHR(context_.device, &info, nullptr, &swapchain_);
    vk.DestroySwapchainKHR(context_.device, info.oldSwapchain, nullptr);
    check(result, "the window");

    images_ = enumerate<VkImage>(vk.GetSwapchainImagesKHR, context_.device, swapchain_);
    while (drawn_.size() < images_.size())
        drawn_.emplace_back(context_);
}

// The image is already encoded, so an sRGB format would encode it twice.
VkSurfaceFormatKHR Swapchain::chooseFormat() const {
    for (const VkSurfaceFormatKHR& available :
         enumerate<VkSurfaceFormatKHR>(context_.vk.GetPhysicalDeviceSurfaceFormatsKHR, context_.physical, surface_))
        if (available.format == VK_FORMAT_B8G8R8A8_UNORM || available.format == VK_FORMAT_R8G8B8A8_UNORM)
            return available;
    throw Error("the window has no format of 8 bits a channel");
}

VkPresentModeKHR Swapchain::chooseMode() const {
    const auto available =
        enumerate<VkPresentModeKHR>(context_.vk.GetPhysicalDeviceSurfacePresentModesKHR, context_.physical, surface_);
    for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR})
        if (!vsync_ && std::ranges::find(available, mode) != available.end())
            return mode;
    return VK_PRESENT_MODE_FIFO_KHR;
}

} // namespace myriad::rhi::vulkan
