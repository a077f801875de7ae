#pragma once

#include <myriad/platform/input.h>
#include <myriad/platform/surface.h>

#include <optional>
#include <string>

namespace myriad::platform {

/// A desktop window. It appears when a device is opened on it, and keeps its position when the device is replaced. Open
/// the first device before calling any member function.
class Window final : public Surface {
public:
    /// Throws Error without a display. If `scaled` is true, `size` is multiplied by the display's content scale.
    Window(std::string title, uvec2 size, bool scaled);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override = default;

    /// Returns the input since the previous call. While the window is minimized, it first waits up to 0.1 s for an
    /// event.
    const Input& poll();

    uvec2 pixels() const override;
    /// Returns the content scale: 1 on an ordinary display, and about 2 on a high-DPI one.
    float density() const;
    void setTitle(const std::string& title);
    void setClipboard(const std::string& text);
    /// While `captured` is true, hides the cursor and reports unbounded motion.
    void captureCursor(bool captured);
    /// Returns whether the cursor is captured.
    bool hasCursor() const { return captured_; }

    std::vector<const char*> vulkanExtensions() override;
    void* makeVulkanSurface(void* instance) override;
    std::unique_ptr<GlContext> makeGlContext(const GlRequest& request) override;

private:
    GLFWwindow* handle() const;
    std::shared_ptr<GLFWwindow> open();
    void installCallbacks();

    std::string title_;
    ivec2 size_;
    bool scaled_;
    std::optional<ivec2> position_;
    std::shared_ptr<GLFWwindow> window_;
    Input input_;
    std::bitset<kKeyCount> keysDown_, plainKeysDown_;
    std::bitset<kButtonCount> buttonsDown_;
    std::optional<vec2> lastCursor_;
    bool captured_ = false;
};

} // namespace myriad::platform
