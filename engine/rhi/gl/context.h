#pragma once

#include <myriad/platform/gl_context.h>
#include <myriad/rhi/backend.h>

#include <glad/gl.h>

namespace myriad::rhi::gl {

/// The GLSL that a context takes.
struct Dialect {
    bool es = false;
    uint32_t version = 430;
    bool clipControl = false; ///< Without it the vertex shader maps depth to GL's range, at a cost in precision.
};

/// A context and its functions. What ES has only as an extension is found under desktop GL's name, or is null.
class Context {
public:
    Context(const platform::GlDevice& device, bool es, const DeviceDesc& desc);
    Context(const GlHost& host, const DeviceDesc& desc);

    /// The functions, with this context made current. A host's is so already.
    const GladGLContext& gl() const {
        if (native_)
            native_->makeCurrent();
        return functions_;
    }
    bool isAdopted() const { return !native_; }
    const GlHost& asHost() const { return host_; }
    GLint integer(GLenum name) const;
    void setName(GLenum kind, GLuint object, const std::string& name) const;
    /// Throws Error where a call since the last check failed.
    void check(std::string_view what) const;

    void swapBuffers(bool vsync) const { native_->swapBuffers(vsync); }

    Dialect dialect;
    MessageLog messages;

private:
    void load(bool es, const DeviceDesc& desc);
    void adoptEsExtensions();
    void dropOptionalExtensions();
    void enableDebugOutput();

    std::unique_ptr<platform::GlContext> native_; ///< Null where the context is a host's.
    GlHost host_;                                 ///< The function loader, also for a context that Myriad owns.
    GladGLContext functions_{};
};

std::unique_ptr<Backend> makeBackend(std::shared_ptr<Context> context, platform::Surface* window);

} // namespace myriad::rhi::gl
