#include <myriad/rhi/gl/objects.h>

#include <algorithm>

namespace myriad::rhi::gl {
namespace {

GLint toGl(Wrap wrap) {
    switch (wrap) {
    case Wrap::Repeat: return GL_REPEAT;
    case Wrap::Mirror: return GL_MIRRORED_REPEAT;
    case Wrap::Clamp: return GL_CLAMP_TO_EDGE;
    }
    return GL_NONE;
}

void requireSamples(const GladGLContext& gl, const TextureDesc& desc) {
    std::array<GLint, 8> counts{};
    gl.GetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, gl::toGl(desc.format).internal, GL_SAMPLES, counts.size(),
                           counts.data());
    if (std::ranges::find(counts, static_cast<GLint>(desc.samples)) == counts.end())
        throw Error("{}: this device has no targets of {} samples", desc.name, desc.samples);
}

} // namespace

void Fence::renew() {
    const GladGLContext& gl = context_.gl();
    GLsync previous = std::exchange(sync_, gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    gl.Flush();
    if (!previous)
        return;
    constexpr GLuint64 kSecond = 1'000'000'000;
    while (gl.ClientWaitSync(previous, 0, kSecond) == GL_TIMEOUT_EXPIRED) {
    }
    gl.DeleteSync(previous);
}

GlFormat toGl(Format format) {
    switch (format) {
    case Format::Rgba8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case Format::Rgba8Srgb: return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case Format::Rgba16Float: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    case Format::Rg16Float: return {GL_RG16F, GL_RG, GL_HALF_FLOAT};
    case Format::Rgba32Float: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case Format::R32Float: return {GL_R32F, GL_RED, GL_FLOAT};
    case Format::R32Uint: return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
    case Format::Rg32Uint: return {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT};
    case Format::Rgba32Uint: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case Format::Depth32Float: return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    }
    return {};
}

GlBuffer::GlBuffer(const Context& context, const BufferDesc& description, GLenum usage)
    : Object(description), Owned(context) {
    context.gl().BindBuffer(GL_COPY_WRITE_BUFFER, id);
    context.gl().BufferData(GL_COPY_WRITE_BUFFER, padToVec4(desc.size), nullptr, usage);
    context.check(desc.name);
    context.setName(GL_BUFFER, id, desc.name);
}

GlTexture::GlTexture(const Context& context, const TextureDesc& description) : Object(description), Owned(context) {
    const GladGLContext& gl = context.gl();
    const ivec3 size(desc.levelSize(0));
    const auto levels = static_cast<GLsizei>(desc.levels);
    if (const GLint limit = context.integer(GL_MAX_TEXTURE_SIZE); getMaxComponent(size) > limit)
        throw Error("{}: this device's textures have at most {} texels a side", desc.name, limit);
    gl.BindTexture(target(), id);
    const GLenum format = toGl(desc.format).internal;
    if (desc.samples > 1) {
        requireSamples(gl, desc);
        gl.TexStorage2DMultisample(target(), static_cast<GLsizei>(desc.samples), format, size.x, size.y, GL_TRUE);
    } else {
        if (desc.depth > 0)
            gl.TexStorage3D(target(), levels, format, size.x, size.y, size.z);
        else
            gl.TexStorage2D(target(), levels, format, size.x, size.y);
        // An image ignores sampler objects, and the default filters would leave an integer one incomplete.
        gl.TexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.TexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    context.check(desc.name);
    context.setName(GL_TEXTURE, id, desc.name);
}

GlSampler::GlSampler(const Context& context, const SamplerDesc& description) : Object(description), Owned(context) {
    const GladGLContext& gl = context.gl();
    const auto plain = [](Filter filter) { return filter == Filter::Linear ? GL_LINEAR : GL_NEAREST; };
    const GLint mipmapped = desc.minify == Filter::Linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
    gl.SamplerParameteri(id, GL_TEXTURE_MAG_FILTER, plain(desc.magnify));
    gl.SamplerParameteri(id, GL_TEXTURE_MIN_FILTER, desc.mipmapped ? mipmapped : plain(desc.minify));
    gl.SamplerParameteri(id, GL_TEXTURE_WRAP_S, toGl(desc.wrapU));
    gl.SamplerParameteri(id, GL_TEXTURE_WRAP_T, toGl(desc.wrapV));
    gl.SamplerParameteri(id, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    if (gl.EXT_texture_filter_anisotropic)
        gl.SamplerParameterf(id, GL_TEXTURE_MAX_ANISOTROPY_EXT, static_cast<float>(desc.anisotropy));
}

} // namespace myriad::rhi::gl
