#include <myriad/rhi/gl/context.h>

namespace myriad::rhi::gl {

Context::Context(const platform::GlDevice& device, bool es, const DeviceDesc& desc)
    : native_(device({.es = es, .debug = desc.validate, .oldest = desc.minimal})) {
    host_.getProcAddress = std::bind_front(&platform::GlContext::function, native_.get());
    native_->makeCurrent();
    load(es, desc);
}

Context::Context(const GlHost& host, const DeviceDesc& desc) : host_(host) {
    const auto getString = reinterpret_cast<PFNGLGETSTRINGPROC>(host.getProcAddress("glGetString"));
    const GLubyte* version = getString ? getString(GL_VERSION) : nullptr;
    if (!version)
        throw Error("the host has no current GL context");
    load(std::string_view(reinterpret_cast<const char*>(version)).starts_with("OpenGL ES"), desc);
}

void Context::load(bool es, const DeviceDesc& desc) {
    const auto find = [](void* host, const char* name) { return static_cast<GlHost*>(host)->getProcAddress(name); };
    if (!(es ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(&functions_, find, &host_))
        throw Error("the context's functions cannot be loaded");
    if (es)
        adoptEsExtensions();
    if (desc.minimal)
        dropOptionalExtensions();
    const uint32_t desktopVersion = functions_.VERSION_4_3 ? 430 : 420;
    dialect = {.es = es, .version = es ? 310 : desktopVersion, .clipControl = functions_.ClipControl && !desc.minimal};
    if (desc.validate)
        enableDebugOutput();
}

void Context::adoptEsExtensions() {
    GladGLContext& gl = functions_;
    gl.BufferStorage = gl.BufferStorageEXT;
    gl.ClipControl = gl.ClipControlEXT;
    gl.DebugMessageCallback = gl.DebugMessageCallbackKHR;
    gl.ObjectLabel = gl.ObjectLabelKHR;
    gl.PushDebugGroup = gl.PushDebugGroupKHR;
    gl.PopDebugGroup = gl.PopDebugGroupKHR;
    gl.GetGraphicsResetStatusARB = gl.GetGraphicsResetStatusEXT;
    gl.GenQueries = gl.GenQueriesEXT;
    gl.DeleteQueries = gl.DeleteQueriesEXT;
    gl.GetQueryiv = gl.GetQueryivEXT;
    gl.QueryCounter = gl.QueryCounterEXT;
    gl.GetQueryObjectui64v = gl.GetQueryObjectui64vEXT;
}

// Debug output stays, for validation.
void Context::dropOptionalExtensions() {
    GladGLContext& gl = functions_;
    if (!isAdopted()) // Otherwise it may be needed to reset the host's clip control.
        gl.ClipControl = nullptr;
    gl.BufferStorage = nullptr;
    gl.GetGraphicsResetStatusARB = nullptr;
    gl.MaxShaderCompilerThreadsKHR = nullptr;
    gl.QueryCounter = nullptr;
    gl.EXT_texture_filter_anisotropic = 0;
}

void Context::enableDebugOutput() {
    if (!functions_.DebugMessageCallback)
        throw Error("validation needs GL_KHR_debug");
    const auto report = [](GLenum, GLenum type, GLuint, GLenum severity, GLsizei, const GLchar* text, const void* log) {
        // Other messages are driver notifications about memory placement and shader recompilation.
        const bool isFault = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR ||
                             type == GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR || type == GL_DEBUG_TYPE_PORTABILITY;
        if (isFault || severity == GL_DEBUG_SEVERITY_HIGH)
            static_cast<MessageLog*>(const_cast<void*>(log))->add(text);
    };
    gl().Enable(GL_DEBUG_OUTPUT);
    gl().Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl().DebugMessageCallback(report, &messages);
}

GLint Context::integer(GLenum name) const {
    GLint value = 0;
    gl().GetIntegerv(name, &value);
    return value;
}

void Context::setName(GLenum kind, GLuint object, const std::string& name) const {
    constexpr size_t kMaxLabel = 255;
    if (gl().ObjectLabel && !name.empty())
        gl().ObjectLabel(kind, object, static_cast<GLsizei>(std::min(name.size(), kMaxLabel)), name.data());
}

void Context::check(std::string_view what) const {
    constexpr GLenum kContextLost = 0x0507; // From GL 4.5.
    const bool reset = gl().GetGraphicsResetStatusARB && gl().GetGraphicsResetStatusARB() != GL_NO_ERROR;
    switch (const GLenum error = reset ? kContextLost : gl().GetError()) {
    case GL_NO_ERROR: return;
    case GL_OUT_OF_MEMORY: throw OutOfMemory("{}: out of GPU memory", what);
    case kContextLost: throw Error("{}: the GPU was lost or reset", what);
    default: throw Error("{}: GL error {:#x}", what, error);
    }
}

} // namespace myriad::rhi::gl
