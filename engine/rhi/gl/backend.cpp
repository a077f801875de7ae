// Issues commands on GL and GLES, through the calls that both have.
#include <myriad/rhi/gl/host_state.h>
#include <myriad/rhi/gl/pipeline.h>
#include <myriad/rhi/gl/push_ring.h>

#include <bit>
#include <cstring>

namespace myriad::rhi::gl {
namespace {

GLbitfield getBarrierBits(Consumer consumer) {
    constexpr GLbitfield kShaders =
        GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
    switch (consumer) {
    case kTransfer: return GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT;
    case kIndirect: return GL_COMMAND_BARRIER_BIT;
    case kCompute: return kShaders;
    case kComputeUniforms: return GL_UNIFORM_BARRIER_BIT;
    case kDraw:
        return kShaders | GL_UNIFORM_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
               GL_FRAMEBUFFER_BARRIER_BIT;
    case kConsumerCount: break;
    }
    return {};
}

GLenum getPrimitiveMode(Topology topology) {
    switch (topology) {
    case Topology::Triangles: return GL_TRIANGLES;
    case Topology::Lines: return GL_LINES;
    case Topology::Points: return GL_POINTS;
    }
    return {};
}

class GlBackend final : public Backend {
public:
    GlBackend(std::shared_ptr<Context> context, platform::Surface* window)
        : context_(std::move(context)), window_(window), hostState_(context_->isAdopted() ? saveHostState() : nullptr),
          framebuffer_(*context_), pushRing_(*context_),
          readback_(*context_, {"readback staging", kMaxTransferBytes}, GL_STREAM_READ), inFlight_(*context_) {
        if (!hostState_)
            setUpRasterizer();
        if (!hostState_ && gl().MaxShaderCompilerThreadsKHR)
            gl().MaxShaderCompilerThreadsKHR(~GLuint{0});
        if (gl().QueryCounter) {
            gl().GenQueries(kTimestamps, timestamps_.data());
            gl().GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestampBits_);
        }
    }
    GlBackend(const GlBackend&) = delete;
    GlBackend& operator=(const GlBackend&) = delete;
    ~GlBackend() override {
        if (gl().QueryCounter)
            gl().DeleteQueries(kTimestamps, timestamps_.data());
    }

    std::unique_ptr<Object<BufferDesc>> create(const BufferDesc& desc) override {
        return std::make_unique<GlBuffer>(*context_, desc, GL_STATIC_DRAW);
    }
    std::unique_ptr<Object<TextureDesc>> create(const TextureDesc& desc) override {
        return std::make_unique<GlTexture>(*context_, desc);
    }
    std::unique_ptr<Object<SamplerDesc>> create(const SamplerDesc& desc) override {
        auto sampler = std::make_unique<GlSampler>(*context_, desc);
        SamplerDesc firstLevel = desc;
        if (std::exchange(firstLevel.mipmapped, false))
            sampler->firstLevel = std::make_unique<GlSampler>(*context_, firstLevel);
        return sampler;
    }
    std::unique_ptr<Object<PipelineDesc>> create(const PipelineDesc& desc) override {
        return std::make_unique<GlPipeline>(*context_, desc);
    }
    /// GL defers deletion until the GPU has finished with an object, so it is deleted immediately. Its name must be
    /// removed from the host's saved bindings.
    void retire(std::unique_ptr<Resource> resource) override {
        if (!hostState_)
            return;
        if (const auto* buffer = dynamic_cast<GlBuffer*>(resource.get()); buffer && !buffer->borrowed)
            hostState_->forget(GL_BUFFER, buffer->id);
        if (const auto* texture = dynamic_cast<GlTexture*>(resource.get()); texture && !texture->borrowed)
            hostState_->forget(GL_TEXTURE, texture->id);
        for (auto* sampler = dynamic_cast<GlSampler*>(resource.get()); sampler; sampler = sampler->firstLevel.get())
            hostState_->forget(GL_SAMPLER, sampler->id);
    }

    void write(Object<BufferDesc>& buffer, size_t offset, Bytes data) override {
        gl().BindBuffer(GL_COPY_WRITE_BUFFER, getBufferId(buffer));
        gl().BufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), std::ssize(data), data.data());
    }

    void write(Object<TextureDesc>& object, const Region& region, Bytes texels) override {
        const GlTexture& texture = asGlTexture(object);
        const GlFormat format = toGl(texture.desc.format);
        const auto level = static_cast<GLint>(region.level);
        const ivec3 start(region.corner);
        const ivec3 size(region.size);
        gl().BindTexture(texture.target(), texture.id);
        if (texture.desc.depth > 0)
            gl().TexSubImage3D(GL_TEXTURE_3D, level, start.x, start.y, start.z, size.x, size.y, size.z, format.channels,
                               format.type, texels.data());
        else
            gl().TexSubImage2D(GL_TEXTURE_2D, level, start.x, start.y, size.x, size.y, format.channels, format.type,
                               texels.data());
    }

    // Mapping the buffer itself would make some drivers move it out of GPU memory permanently.
    void read(Object<BufferDesc>& buffer, size_t offset, std::span<std::byte> into) override {
        gl().BindBuffer(GL_COPY_READ_BUFFER, getBufferId(buffer));
        gl().BindBuffer(GL_COPY_WRITE_BUFFER, readback_.id);
        gl().CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), 0,
                               std::ssize(into));
        const void* mapped = gl().MapBufferRange(GL_COPY_WRITE_BUFFER, 0, std::ssize(into), GL_MAP_READ_BIT);
        if (mapped)
            std::memcpy(into.data(), mapped, into.size());
        context_->check(buffer.desc.name);
        if (!gl().UnmapBuffer(GL_COPY_WRITE_BUFFER))
            throw Error("{}: the GPU lost its contents", buffer.desc.name);
    }

    void barrier(Consumers consumers) override {
        GLbitfield bits = 0;
        for (size_t consumer = 0; consumer < kConsumerCount; ++consumer)
            bits |= consumers[consumer] ? getBarrierBits(static_cast<Consumer>(consumer)) : 0;
        gl().MemoryBarrier(bits);
    }

    void bind(PipelineObject& pipeline, std::span<const Binding> bindings, SlotSet kept, Bytes push) override {
        if (pipeline_ != &pipeline) {
            unbindPipeline();
            static_cast<GlPipeline&>(pipeline).use();
            pipeline_ = &pipeline;
            drawn_ = {};
        }
        for (size_t i = 0; i < bindings.size(); ++i)
            if (!kept[i])
                bindSlot(pipeline.program.slots[i], bindings[i]);
        if (!push.empty())
            pushRing_.bind(push);
    }

    void dispatch(uvec3 groups) override { gl().DispatchCompute(groups.x, groups.y, groups.z); }
    void dispatchIndirect(Object<BufferDesc>& groups, size_t offset) override {
        gl().BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, getBufferId(groups));
        gl().DispatchComputeIndirect(static_cast<GLintptr>(offset));
    }

    void beginPass(const Pass& pass, const TextureDesc& target) override {
        acquireRasterizerState();
        attach(pass);
        const ivec2 size(target.size);
        gl().Viewport(0, 0, size.x, size.y);
        gl().Scissor(0, static_cast<GLint>(pass.firstRow), size.x, static_cast<GLsizei>(pass.endRow - pass.firstRow));
        gl().Enable(GL_SCISSOR_TEST);
        for (GLint i = 0; pass.clearColor && i < std::ssize(pass.colors) && pass.colors[i]; ++i)
            gl().ClearBufferfv(GL_COLOR, i, &pass.clearColor->r);
        if (pass.clearDepth && pass.depth) {
            const GLfloat farthest = 0;
            gl().DepthMask(GL_TRUE);
            gl().ClearBufferfv(GL_DEPTH, 0, &farthest);
        }
    }

    void endPass() override {
        unbindPipeline();
        attach({}); // An attachment would keep a dropped target's memory.
        gl().BindFramebuffer(GL_FRAMEBUFFER, 0);
        gl().Disable(GL_SCISSOR_TEST);
    }

    void draw(const Geometry& geometry) override {
        const GLenum mode = getPrimitiveMode(geometry.assembly.topology);
        if (std::exchange(drawn_.assembly, geometry.assembly) != geometry.assembly) {
            (geometry.assembly.cull == Cull::None ? gl().Disable : gl().Enable)(GL_CULL_FACE);
            gl().CullFace(geometry.assembly.cull == Cull::Front ? GL_FRONT : GL_BACK);
            // GL calls the first row the bottom one, which mirrors the winding and changes nothing else.
            gl().FrontFace(geometry.assembly.clockwise ? GL_CCW : GL_CW);
        }

        const std::vector<uint32_t>& strides = pipeline_->desc.strides;
        for (GLuint i = 0; i < strides.size(); ++i) {
            const std::pair stream(getBufferId(*geometry.streams[i]->object()), geometry.offsets[i]);
            if (std::exchange(drawn_.streams[i], stream) != stream)
                gl().BindVertexBuffer(i, stream.first, static_cast<GLintptr>(stream.second),
                                      static_cast<GLsizei>(strides[i]));
        }
        const auto count = static_cast<GLsizei>(geometry.count);
        const auto instances = static_cast<GLsizei>(geometry.instances);
        if (!geometry.indices)
            return gl().DrawArraysInstanced(mode, static_cast<GLint>(geometry.first), count, instances);
        if (const GLuint indices = getBufferId(*geometry.indices->object());
            std::exchange(drawn_.indices, indices) != indices)
            gl().BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        if (geometry.arguments) {
            if (const GLuint arguments = getBufferId(*geometry.arguments->object());
                std::exchange(drawn_.arguments, arguments) != arguments)
                gl().BindBuffer(GL_DRAW_INDIRECT_BUFFER, arguments);
            return gl().DrawElementsIndirect(mode, GL_UNSIGNED_INT, std::bit_cast<void*>(geometry.argumentsOffset));
        }
        gl().DrawElementsInstanced(mode, count, GL_UNSIGNED_INT,
                                   std::bit_cast<void*>(geometry.first * sizeof(uint32_t)), instances);
    }

    void beginLabel(const char* name) override {
        if (gl().PushDebugGroup)
            gl().PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
    }
    void endLabel() override {
        if (gl().PopDebugGroup)
            gl().PopDebugGroup();
    }

    bool hasTimestamps() const override { return timestampBits_ > 0; }
    void writeTimestamp(uint32_t index) override { gl().QueryCounter(timestamps_[index], GL_TIMESTAMP); }
    double elapsed(uint32_t from, uint32_t to) override {
        GLuint64 begin = 0;
        GLuint64 end = 0;
        gl().GetQueryObjectui64v(timestamps_[from], GL_QUERY_RESULT, &begin);
        gl().GetQueryObjectui64v(timestamps_[to], GL_QUERY_RESULT, &end);
        return static_cast<double>((end - begin) & (~GLuint64{0} >> (64 - timestampBits_))) * 1e-6;
    }

    void submit() override {
        inFlight_.renew();
        context_->check("submitting to the GPU");
    }

    void finish() override {
        gl().Finish();
        context_->check("submitting to the GPU");
    }

    // A window's first row is its bottom one, so GL's images are flipped here.
    void present(Object<TextureDesc>& image, bool vsync) override {
        const ivec2 from(image.desc.size);
        const ivec2 to(window_->pixels());
        acquireRasterizerState();
        gl().BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id);
        gl().FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, asGlTexture(image).id, 0);
        gl().BlitFramebuffer(0, 0, from.x, from.y, 0, to.y, to.x, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        gl().BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        context_->swapBuffers(vsync);
        submit();
    }

    MessageLog& messages() override { return context_->messages; }

    std::unique_ptr<Object<BufferDesc>> wrap(const BufferDesc& desc, NativeHandle buffer) override {
        return std::make_unique<GlBuffer>(*context_, desc, buffer);
    }
    std::unique_ptr<Object<TextureDesc>> wrap(const TextureDesc& desc, const NativeTexture& texture) override {
        return std::make_unique<GlTexture>(*context_, desc, texture.texture);
    }
    Host native() override {
        gl(); // A context of our own becomes the current one.
        return context_->asHost();
    }
    NativeHandle native(Object<BufferDesc>& buffer) override { return getBufferId(buffer); }
    NativeTexture native(Object<TextureDesc>& texture) override {
        return {.texture = asGlTexture(texture).id, .target = asGlTexture(texture).target()};
    }
    NativeHandle native(Object<SamplerDesc>& sampler, Object<TextureDesc>& texture) override {
        return static_cast<GlSampler&>(sampler).getIdForTexture(asGlTexture(texture));
    }

    void takeOver() override { hostState_ = saveHostState(); }
    void handBack() override {
        unbindPipeline();
        gl().MemoryBarrier(GL_ALL_BARRIER_BITS);
        hostState_.reset();
    }

private:
    const GladGLContext& gl() const { return context_->gl(); }

    std::unique_ptr<HostState> saveHostState() const {
        // The host and Myriad share GL's error flag, so it is cleared before Myriad's calls are checked.
        if (const GLenum error = gl().GetError(); error != GL_NO_ERROR)
            context_->messages.add(fmt::format("the host left GL error {:#x}", error));
        gl().MemoryBarrier(GL_ALL_BARRIER_BITS);
        return std::make_unique<HostState>(*context_);
    }

    void acquireRasterizerState() {
        if (hostState_ && hostState_->acquireRasterizerState())
            setUpRasterizer();
    }

    void setUpRasterizer() const {
        if (gl().ClipControl)
            gl().ClipControl(GL_LOWER_LEFT, context_->dialect.clipControl ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        gl().Disable(GL_DITHER);
        if (!context_->dialect.es)
            gl().Enable(GL_PROGRAM_POINT_SIZE);
    }

    /// An idle vertex array would keep dropped buffers alive, and Mesa would take a new one of the same name for them.
    void unbindPipeline() {
        if (pipeline_ && !pipeline_->program.isCompute()) {
            for (GLuint i = 0; i < pipeline_->desc.strides.size(); ++i)
                gl().BindVertexBuffer(i, 0, 0, 0);
            gl().BindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
        }
        pipeline_ = nullptr;
    }

    void attach(const Pass& pass) {
        const auto attachTo = [&](GLenum point, const Texture* target) {
            const GlTexture* texture = target ? &asGlTexture(*target->object()) : nullptr;
            gl().FramebufferTexture2D(GL_FRAMEBUFFER, point, texture ? texture->target() : GL_TEXTURE_2D,
                                      texture ? texture->id : 0, 0);
        };
        std::array<GLenum, profile::kColorTargets> drawBuffers{};
        gl().BindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id);
        for (GLenum i = 0; i < pass.colors.size(); ++i) {
            attachTo(GL_COLOR_ATTACHMENT0 + i, pass.colors[i]);
            drawBuffers[i] = pass.colors[i] ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
        }
        attachTo(GL_DEPTH_ATTACHMENT, pass.depth);
        gl().DrawBuffers(drawBuffers.size(), drawBuffers.data());
    }

    void bindSlot(const Slot& slot, const Binding& binding) {
        if (slot.kind == BindingKind::UniformBuffer)
            return gl().BindBufferRange(GL_UNIFORM_BUFFER, slot.unit, getBufferId(*binding.buffer), 0,
                                        padToVec4(slot.bytes));
        if (slot.kind == BindingKind::StorageBuffer)
            return gl().BindBufferRange(GL_SHADER_STORAGE_BUFFER, slot.unit, getBufferId(*binding.buffer), 0,
                                        static_cast<GLsizeiptr>(binding.buffer->desc.size));
        const GlTexture& texture = asGlTexture(*binding.texture);
        if (slot.kind == BindingKind::Image)
            return gl().BindImageTexture(slot.unit, texture.id, 0, texture.desc.depth > 0, 0, GL_READ_WRITE,
                                         toGl(texture.desc.format).internal);
        gl().ActiveTexture(GL_TEXTURE0 + slot.unit);
        gl().BindTexture(texture.target(), texture.id);
        gl().BindSampler(slot.unit, static_cast<GlSampler*>(binding.sampler)->getIdForTexture(texture));
    }

    std::shared_ptr<Context> context_;
    platform::Surface* window_;
    std::unique_ptr<HostState> hostState_; ///< Set from takeOver until handBack.
    Owned<&GladGLContext::GenFramebuffers, &GladGLContext::DeleteFramebuffers> framebuffer_;
    PushRing pushRing_;
    GlBuffer readback_;
    Fence inFlight_;
    std::array<GLuint, kTimestamps> timestamps_{};
    GLint timestampBits_ = 0;
    PipelineObject* pipeline_ = nullptr; ///< The currently bound pipeline.
    /// The state that its last draw set, cached to skip redundant calls.
    struct {
        std::optional<Assembly> assembly;
        std::array<std::pair<GLuint, size_t>, profile::kVertexStreams> streams{};
        GLuint indices = 0;
        GLuint arguments = 0;
    } drawn_;
};

} // namespace

std::unique_ptr<Backend> makeBackend(std::shared_ptr<Context> context, platform::Surface* window) {
    return std::make_unique<GlBackend>(std::move(context), window);
}

} // namespace myriad::rhi::gl
