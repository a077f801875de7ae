#pragma once

#include <myriad/platform/gl_context.h>

#include <myriad/core/math.h>

namespace myriad::platform {

/// The interface that a device needs to present to a window. A window's API is fixed at creation, so both `make`
/// functions recreate the window. They throw Error.
class Surface {
public:
    virtual ~Surface() = default;

    /// Returns the framebuffer size, which is zero while the window is minimized.
    virtual uvec2 pixels() const = 0;

    virtual std::vector<const char*> vulkanExtensions() = 0;
    /// Takes a VkInstance and returns a VkSurfaceKHR.
    virtual void* makeVulkanSurface(void* instance) = 0;
    virtual std::unique_ptr<GlContext> makeGlContext(const GlRequest& request) = 0;
};

} // namespace myriad::platform
