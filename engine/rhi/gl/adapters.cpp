// Enumerates GL and GLES devices and checks each against the profile, which needs a context per device.
#include <myriad/rhi/gl/context.h>

namespace myriad::rhi::gl {
namespace {

std::string findProblem(const Context& context) {
    const GladGLContext& gl = context.gl();
    if (context.dialect.es && !(gl.ES_VERSION_3_1 && gl.EXT_color_buffer_float))
        return "it needs OpenGL ES 3.1 with EXT_color_buffer_float";
    const bool hasCompute = gl.ARB_compute_shader && gl.ARB_shader_storage_buffer_object &&
                            gl.ARB_vertex_attrib_binding && gl.ARB_texture_storage_multisample;
    if (!context.dialect.es && !gl.VERSION_4_3 && !(gl.VERSION_4_2 && hasCompute))
        return "it needs OpenGL 4.3, or 4.2 with compute shaders";

    struct Limit {
        GLenum name;
        size_t minValue;
        std::string_view what;
    };
    static constexpr std::array<Limit, 8> kLimits{{
        {GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, profile::kStorageBuffers, "storage buffers in a compute shader"},
        {GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS, profile::kStorageBuffers, "storage buffers in a fragment shader"},
        {GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS, profile::kStorageBuffers, "storage buffer bindings"},
        {GL_MAX_SHADER_STORAGE_BLOCK_SIZE, profile::kStorageBufferBytes, "bytes in a storage buffer"},
        {GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS, profile::kGroupInvocations, "invocations a workgroup"},
        {GL_MAX_COMPUTE_SHARED_MEMORY_SIZE, profile::kSharedBytes, "bytes of shared memory"},
        {GL_MAX_COMBINED_SHADER_OUTPUT_RESOURCES, profile::kStorageBuffers + profile::kImages, "outputs of a shader"},
        {GL_MAX_3D_TEXTURE_SIZE, profile::kVolumeSide, "texels on a 3D texture's side"},
    }};
    for (const Limit& limit : kLimits)
        if (const auto value = static_cast<GLuint>(context.integer(limit.name)); value < limit.minValue)
            return fmt::format("it has {} {}, and needs {}", value, limit.what, limit.minValue);
    for (const GLuint axis : {0, 1}) {
        GLint side = 0;
        gl.GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis, &side);
        if (static_cast<GLuint>(side) < profile::kGroupInvocations)
            return fmt::format("its workgroups have {} invocations a side, and it needs {}", side,
                               profile::kGroupInvocations);
    }
    return {};
}

DeviceInfo describe(const Context& context) {
    DeviceInfo info{.api = context.dialect.es ? Api::Gles : Api::Gl,
                    .name = reinterpret_cast<const char*>(context.gl().GetString(GL_RENDERER)),
                    .version = fmt::format("OpenGL {}{}.{}", context.dialect.es ? "ES " : "",
                                           context.integer(GL_MAJOR_VERSION), context.integer(GL_MINOR_VERSION)),
                    .problem = findProblem(context),
                    .maxTextureSide = static_cast<uint32_t>(context.integer(GL_MAX_TEXTURE_SIZE))};
    // GL has no query for the device kind, so it is inferred from the renderer string.
    const auto named = [&](const char* word) { return info.name.find(word) != std::string::npos; };
    if (named("llvmpipe") || named("softpipe") || named("SwiftShader"))
        info.kind = DeviceKind::Software;
    else if (named("NVIDIA") || named("Radeon RX") || named("Radeon Pro"))
        info.kind = DeviceKind::Discrete;
    return info;
}

/// A window's context comes from GLFW, and so does any where there is no EGL.
std::vector<platform::GlDevice> listGlDevices(bool forWindow) {
    std::string withoutEgl;
    try {
        if (!forWindow)
            return platform::listEglDevices();
    } catch (const Error& error) {
        withoutEgl = fmt::format("{}, and ", error.what());
    }
    try {
        platform::startGlfw();
    } catch (const Error& error) {
        throw Error("{}{}", withoutEgl, error.what());
    }
    return {[](const platform::GlRequest& request) { return platform::makeGlfwContext(request); }};
}

} // namespace
} // namespace myriad::rhi::gl

namespace myriad::rhi {

std::vector<Adapter> findGlAdapters(Api api, const DeviceDesc& desc) {
    const bool es = api == Api::Gles;
    const auto openWindow = [es, desc] {
        const auto device = std::bind_front(&platform::Surface::makeGlContext, desc.window);
        return gl::makeBackend(std::make_shared<gl::Context>(device, es, desc), desc.window);
    };
    std::vector<Adapter> adapters;
    for (const platform::GlDevice& device : gl::listGlDevices(desc.window)) {
        try {
            const auto context = std::make_shared<gl::Context>(device, es, desc);
            adapters.push_back({gl::describe(*context), [context] { return gl::makeBackend(context, nullptr); }});
            if (desc.window)
                adapters.back().open = openWindow;
        } catch (const Error& error) {
            adapters.push_back({{.name = fmt::format("device {}", adapters.size()), .problem = error.what()}});
        }
    }
    return adapters;
}

Adapter adoptHost(const GlHost& host, const DeviceDesc& desc) {
    const auto context = std::make_shared<gl::Context>(host, desc);
    return {gl::describe(*context), [context] { return gl::makeBackend(context, nullptr); }};
}

} // namespace myriad::rhi
