#pragma once

#include <myriad/core/error.h>
#include <myriad/platform/system_library.h>

#include <functional>
#include <memory>
#include <span>
#include <vector>

struct GLFWwindow;

namespace myriad::platform {

struct GlRequest {
    bool es = false;
    bool debug = false;
    bool oldest = false; ///< Requests the portable profile's version. A driver may still return a later one.

    /// Returns the versions to try, such as 43, in decreasing order, since NVIDIA returns exactly the requested
    /// version.
    std::span<const int> versions() const;
};

/// An OpenGL or OpenGL ES context. Where the driver can, it reports a reset of the GPU as an error.
class GlContext {
public:
    GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    virtual ~GlContext() = default;

    /// Makes the context current. This is nearly free if it already is.
    void makeCurrent();
    /// Leaves this thread with no context.
    static void releaseAny();
    virtual Function function(const char* name) = 0;
    /// Only a window's context shows anything.
    virtual void swapBuffers(bool /*vsync*/) {}

protected:
    /// A subclass's destructor calls this.
    void releaseIfCurrent() const;

private:
    virtual void setCurrent(bool current) = 0;
};

/// Makes a context on one device. Throws Error.
using GlDevice = std::function<std::unique_ptr<GlContext>(const GlRequest&)>;

/// EGL's devices, which need no display. Throws Error where it has none.
std::vector<GlDevice> listEglDevices();

/// Starts GLFW, once. Throws Error without the library or a display.
void startGlfw();
/// Why the last call to it failed.
Error lastGlfwError();

/// The context of the window that `open` makes with the hints that are set, or of a hidden one. Throws Error.
std::unique_ptr<GlContext> makeGlfwContext(const GlRequest& request,
                                           const std::function<std::shared_ptr<GLFWwindow>()>& open = {});

} // namespace myriad::platform
