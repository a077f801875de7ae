#pragma once

#include <myriad/rhi/gl/context.h>

namespace myriad::rhi::gl {

/// Saves a host's GL state and sets the defaults that the backend expects. The destructor restores the state.
class HostState {
public:
    /// Saves and resets the state that uploads and dispatches change or depend on.
    explicit HostState(const Context& context);
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState();

    /// Saves and resets the state for draws, on demand since it is rarely needed. Returns whether this call was the
    /// first.
    bool acquireRasterizerState();
    /// Removes a deleted GL_BUFFER, GL_TEXTURE or GL_SAMPLER from the saved bindings, since the host may have left it
    /// bound.
    void forget(GLenum kind, GLuint name);

private:
    struct Bound {
        GLenum kind;
        GLuint name;
        std::function<void(GLuint)> bind;
    };

    // The `save` functions record how to restore state. The `reset` functions also set it to what the backend expects.
    void saveBuffers();
    void saveIndexedBuffer(GLenum target, GLenum binding, GLenum start, GLenum size, GLuint index);
    void saveTextures();
    void saveImages();
    void resetUnpackState();
    void resetCapabilities();
    void saveTargets();
    void resetDepthAndBlending();

    GLuint value(GLenum name) const { return context_.integer(name); }

    const Context& context_;
    const GladGLContext& gl_;
    std::vector<Bound> bound_;
    std::vector<std::function<void()>> undo_; ///< It follows `bound_`, whose calls change the active unit.
    bool hasRasterizer_ = false;
};

} // namespace myriad::rhi::gl
