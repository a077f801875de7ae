#pragma once

#include <myriad/rhi/vulkan/objects.h>

#include <deque>

namespace myriad::rhi::vulkan {

/// A window's presentable images. They are recreated whenever the window size or the vsync setting changes.
class Swapchain {
public:
    struct Target {
        VkImage image;
        VkExtent2D size;
        VkSemaphore drawn; ///< The submission that fills the image signals this.
    };

    Swapchain(const Context& context, platform::Surface& window);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// The next image, which may be written once `ready` is signalled. There is none while the window has no area.
    std::optional<Target> acquire(VkSemaphore ready, bool vsync);
    void present();

private:
    void destroy();
    void rebuild();
    VkSurfaceFormatKHR chooseFormat() const;
    VkPresentModeKHR chooseMode() const;

    const Context& context_;
    platform::Surface& window_;
    VkSurfaceKHR surface_;
    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    std::vector<VkImage> images_;
    std::deque<Semaphore> drawn_;
    VkExtent2D extent_{};
    uvec2 windowSize_{0};
    bool vsync_ = true;
    bool stale_ = true;
    uint32_t current_ = 0;
};

} // namespace myriad::rhi::vulkan
