#pragma once

#include <myriad/rhi/gl/context.h>

namespace myriad::rhi::gl {

/// Owns one GL object, of a kind that has the usual glGen and glDelete pair.
template <auto kGenerate, auto kDelete>
class Owned {
public:
    explicit Owned(const Context& context) : context_(context) { (context.gl().*kGenerate)(1, &id); }
    /// Borrows the host's object `name`, and does not delete it.
    Owned(const Context& context, NativeHandle name) : id(name.as<GLuint>()), borrowed(true), context_(context) {}
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        if (!borrowed)
            (context_.gl().*kDelete)(1, &id);
    }

    GLuint id = 0;
    bool borrowed = false;

private:
    const Context& context_;
};

/// A sync object in the command stream.
class Fence {
public:
    explicit Fence(const Context& context) : context_(context) {}
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence() { context_.gl().DeleteSync(sync_); }

    /// Inserts a new fence, and waits for the previous one.
    void renew();

private:
    const Context& context_;
    GLsync sync_ = nullptr;
};

struct GlFormat {
    GLenum internal, channels, type;
};
GlFormat toGl(Format format);

/// GL rounds a uniform block's size up to a vec4, and requires a buffer of at least that size.
constexpr GLsizeiptr padToVec4(size_t bytes) {
    return static_cast<GLsizeiptr>(divideRoundingUp(bytes, sizeof(vec4)) * sizeof(vec4));
}

struct GlBuffer final : Object<BufferDesc>, Owned<&GladGLContext::GenBuffers, &GladGLContext::DeleteBuffers> {
    GlBuffer(const Context& context, const BufferDesc& description, GLenum usage);
    GlBuffer(const Context& context, const BufferDesc& description, NativeHandle name)
        : Object(description), Owned(context, name) {}
};

struct GlTexture final : Object<TextureDesc>, Owned<&GladGLContext::GenTextures, &GladGLContext::DeleteTextures> {
    GlTexture(const Context& context, const TextureDesc& description);
    GlTexture(const Context& context, const TextureDesc& description, NativeHandle name)
        : Object(description), Owned(context, name) {}
    GLenum target() const {
        if (desc.samples > 1)
            return GL_TEXTURE_2D_MULTISAMPLE;
        return desc.depth > 0 ? GL_TEXTURE_3D : GL_TEXTURE_2D;
    }
};

struct GlSampler final : Object<SamplerDesc>, Owned<&GladGLContext::GenSamplers, &GladGLContext::DeleteSamplers> {
    GlSampler(const Context& context, const SamplerDesc& description);

    /// A host's texture from glTexImage may lack mips, and then samples as black through a mipmap filter.
    GLuint getIdForTexture(const GlTexture& texture) const {
        return firstLevel && texture.borrowed && texture.desc.levels == 1 ? firstLevel->id : id;
    }

    std::unique_ptr<GlSampler> firstLevel;
};

inline GLuint getBufferId(Object<BufferDesc>& buffer) {
    return static_cast<GlBuffer&>(buffer).id;
}

inline GlTexture& asGlTexture(Object<TextureDesc>& texture) {
    return static_cast<GlTexture&>(texture);
}

} // namespace myriad::rhi::gl
