#include <myriad/window/window.h>

#include <myriad/core/error.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// GLFW declares this only after Vulkan's header, which nothing else here needs.
extern "C" int glfwCreateWindowSurface(void* instance, GLFWwindow* window, const void* allocator, void** surface);

namespace myriad::platform {
namespace {

static_assert(kEscape == GLFW_KEY_ESCAPE && kUp == GLFW_KEY_UP && kEnd == GLFW_KEY_END && kF12 == GLFW_KEY_F12 &&
              kControl == GLFW_KEY_LEFT_CONTROL && kKeyCount > GLFW_KEY_LAST &&
              kMiddleButton == GLFW_MOUSE_BUTTON_MIDDLE);

Window& getOwner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

} // namespace

Window::Window(std::string title, uvec2 size, bool scaled) : title_(std::move(title)), size_(size), scaled_(scaled) {
    startGlfw();
}

const Input& Window::poll() {
    input_ = {.keys = keysDown_, .plainKeys = plainKeysDown_, .buttons = buttonsDown_, .cursor = input_.cursor};
    if (pixels().y == 0)
        glfwWaitEventsTimeout(0.1);
    glfwPollEvents();
    input_.closes = glfwWindowShouldClose(handle());
    return input_;
}

uvec2 Window::pixels() const {
    ivec2 size(0);
    if (!glfwGetWindowAttrib(handle(), GLFW_ICONIFIED))
        glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size.x > 0 && size.y > 0 ? size : ivec2(0);
}

float Window::density() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale;
}

void Window::setTitle(const std::string& title) {
    title_ = title;
    glfwSetWindowTitle(handle(), title.c_str());
}

void Window::setClipboard(const std::string& text) {
    glfwSetClipboardString(handle(), text.c_str());
}

void Window::captureCursor(bool captured) {
    if (std::exchange(captured_, captured) == captured)
        return;
    glfwSetInputMode(handle(), GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    lastCursor_.reset();
}

std::vector<const char*> Window::vulkanExtensions() {
    uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (!names)
        throw Error("no driver can present to this display");
    return {names, names + count};
}

void* Window::makeVulkanSurface(void* instance) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    void* surface = nullptr;
    if (!open() || glfwCreateWindowSurface(instance, window_.get(), nullptr, &surface) != 0)
        throw lastGlfwError();
    return surface;
}

std::unique_ptr<GlContext> Window::makeGlContext(const GlRequest& request) {
    return makeGlfwContext(request, [this] { return open(); });
}

GLFWwindow* Window::handle() const {
    MYRIAD_ASSERT(window_, "open a device on the window first");
    return window_.get();
}

std::shared_ptr<GLFWwindow> Window::open() {
    if (window_) {
        glfwGetWindowSize(window_.get(), &size_.x, &size_.y);
        ivec2& position = position_.emplace();
        glfwGetWindowPos(window_.get(), &position.x, &position.y);
        scaled_ = false;
    }
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled_);
    GLFWwindow* opened = glfwCreateWindow(size_.x, size_.y, title_.c_str(), nullptr, nullptr);
    if (!opened)
        return nullptr;
    window_ = {opened, glfwDestroyWindow};
    keysDown_.reset();
    plainKeysDown_.reset();
    buttonsDown_.reset();
    lastCursor_.reset();
    captured_ = false;
    installCallbacks();
    if (position_)
        glfwSetWindowPos(opened, position_->x, position_->y);
    glfwShowWindow(opened);
    return window_;
}

void Window::installCallbacks() {
    GLFWwindow* window = window_.get();
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int modifiers) {
        Window& self = getOwner(from);
        if (key == GLFW_KEY_RIGHT_SHIFT || key == GLFW_KEY_RIGHT_CONTROL)
            key += GLFW_KEY_LEFT_SHIFT - GLFW_KEY_RIGHT_SHIFT;
        if (key == GLFW_KEY_UNKNOWN || action == GLFW_REPEAT)
            return;
        self.keysDown_[key] = action == GLFW_PRESS;
        self.input_.keys |= self.keysDown_;
        self.plainKeysDown_[key] = action == GLFW_PRESS && (modifiers & GLFW_MOD_CONTROL) == 0;
        self.input_.plainKeys |= self.plainKeysDown_;
        if (action == GLFW_PRESS)
            self.input_.presses.push_back({key, (modifiers & GLFW_MOD_CONTROL) != 0});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
        Window& self = getOwner(from);
        if (button < kButtonCount)
            self.buttonsDown_[button] = action == GLFW_PRESS;
        self.input_.buttons |= self.buttonsDown_;
        if (action == GLFW_PRESS)
            self.input_.clickHasControl = (modifiers & GLFW_MOD_CONTROL) != 0;
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
        Window& self = getOwner(from);
        int width = 1;
        glfwGetWindowSize(from, &width, nullptr);
        self.input_.cursor = dvec2(x, y) * (static_cast<double>(self.pixels().x) / std::max(width, 1));
        // Cursor motion before the button press is not part of the drag.
        if (self.lastCursor_ && (self.captured_ || self.buttonsDown_.any()))
            self.input_.motion += self.input_.cursor - *self.lastCursor_;
        self.lastCursor_ = self.input_.cursor;
    });
    glfwSetScrollCallback(
        window, [](GLFWwindow* from, double, double y) { getOwner(from).input_.wheel += static_cast<float>(y); });
    glfwSetCharCallback(window, [](GLFWwindow* from, unsigned code) { getOwner(from).input_.typed.push_back(code); });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        getOwner(from).input_.dropped.assign(paths, paths + count);
    });
}

} // namespace myriad::platform
