// GLFW is found at run time here, so that a headless program falls back on it without linking it.
#include <myriad/platform/gl_context.h>

#include <myriad/core/error.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace myriad::platform {
namespace {

struct Glfw {
    decltype(&glfwInit) init = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwInit);
    decltype(&glfwGetError) getError = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwGetError);
    decltype(&glfwDefaultWindowHints) defaultHints = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwDefaultWindowHints);
    decltype(&glfwWindowHint) hint = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwWindowHint);
    decltype(&glfwCreateWindow) createWindow = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwCreateWindow);
    decltype(&glfwDestroyWindow) destroyWindow = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwDestroyWindow);
    decltype(&glfwMakeContextCurrent) makeCurrent = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwMakeContextCurrent);
    decltype(&glfwGetProcAddress) getProcAddress = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwGetProcAddress);
    decltype(&glfwSwapInterval) swapInterval = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwSwapInterval);
    decltype(&glfwSwapBuffers) swapBuffers = MYRIAD_SYSTEM_FUNCTION(Glfw, glfwSwapBuffers);
};

const Glfw& glfw() {
    static const Glfw functions;
    return functions;
}

class GlfwContext final : public GlContext {
public:
    explicit GlfwContext(std::shared_ptr<GLFWwindow> window) : window_(std::move(window)) {}
    GlfwContext(const GlfwContext&) = delete;
    GlfwContext& operator=(const GlfwContext&) = delete;
    ~GlfwContext() override { releaseIfCurrent(); }

    Function function(const char* name) override { return glfw().getProcAddress(name); }

    void swapBuffers(bool vsync) override {
        glfw().swapInterval(vsync);
        glfw().swapBuffers(window_.get());
    }

private:
    void setCurrent(bool current) override { glfw().makeCurrent(current ? window_.get() : nullptr); }

    std::shared_ptr<GLFWwindow> window_;
};

std::shared_ptr<GLFWwindow> openHiddenWindow() {
    glfw().hint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* window = glfw().createWindow(1, 1, "Myriad", nullptr, nullptr);
    return window ? std::shared_ptr<GLFWwindow>(window, glfw().destroyWindow) : nullptr;
}

} // namespace

Error lastGlfwError() {
    const char* cause = nullptr;
    glfw().getError(&cause);
    return Error("GLFW: {}", cause ? cause : "it gives no reason");
}

void startGlfw() {
#ifdef GLFW_PLATFORM
    // GLFW 3.4 would try Wayland too, whose library writes to standard error if there is no session.
    MYRIAD_SYSTEM_FUNCTION(Glfw, glfwInitHint)(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (!glfw().init())
        throw lastGlfwError();
}

std::unique_ptr<GlContext> makeGlfwContext(const GlRequest& request,
                                           const std::function<std::shared_ptr<GLFWwindow>()>& open) {
    startGlfw();
    GlContext::releaseAny(); // GLFW makes the new context current for a moment, which it cannot over one of EGL's.
    for (const int version : request.versions()) {
        glfw().defaultHints();
        glfw().hint(GLFW_CLIENT_API, request.es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
        glfw().hint(GLFW_OPENGL_PROFILE, request.es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
        glfw().hint(GLFW_CONTEXT_VERSION_MAJOR, version / 10);
        glfw().hint(GLFW_CONTEXT_VERSION_MINOR, version % 10);
        glfw().hint(GLFW_OPENGL_DEBUG_CONTEXT, request.debug);
        glfw().hint(GLFW_DEPTH_BITS, 0);
        glfw().hint(GLFW_STENCIL_BITS, 0);
        for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
            glfw().hint(GLFW_CONTEXT_ROBUSTNESS, robustness);
            if (std::shared_ptr<GLFWwindow> window = open ? open() : openHiddenWindow())
                return std::make_unique<GlfwContext>(std::move(window));
        }
    }
    throw lastGlfwError();
}

} // namespace myriad::platform
