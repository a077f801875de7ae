#include <myriad/rhi/gl/host_state.h>

#include <myriad/rhi/gl/translate.h>

namespace myriad::rhi::gl {

HostState::HostState(const Context& context) : context_(context), gl_(context.gl()) {
    // A program that the host has deleted exists only until another is bound.
    undo_.emplace_back(
        [this, program = value(GL_CURRENT_PROGRAM)] { gl_.UseProgram(gl_.IsProgram(program) ? program : 0); });
    undo_.emplace_back(std::bind_front(gl_.BindVertexArray, value(GL_VERTEX_ARRAY_BINDING)));
    undo_.emplace_back(std::bind_front(gl_.ActiveTexture, value(GL_ACTIVE_TEXTURE)));
    saveBuffers();
    saveTextures();
    saveImages();
    resetUnpackState();
}

HostState::~HostState() {
    context_.gl(); // Makes a context of our own current.
    for (const Bound& bound : bound_)
        bound.bind(bound.name);
    for (const auto& undo : undo_)
        undo();
}

bool HostState::acquireRasterizerState() {
    if (std::exchange(hasRasterizer_, true))
        return false;
    resetCapabilities();
    saveTargets();
    resetDepthAndBlending();
    return true;
}

void HostState::forget(GLenum kind, GLuint name) {
    for (Bound& bound : bound_)
        if (bound.kind == kind && bound.name == name)
            bound.name = 0;
}

// Binding at an index binds to the plain target too, so those come last.
void HostState::saveBuffers() {
    for (GLuint i = 0; i <= kPushUnit; ++i)
        saveIndexedBuffer(GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE,
                          i);
    for (GLuint i = 0; i < profile::kStorageBuffers; ++i)
        saveIndexedBuffer(GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                          GL_SHADER_STORAGE_BUFFER_SIZE, i);
    for (const auto& [target, binding] : {std::pair{GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
                                          {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
                                          {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
                                          {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
                                          {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
                                          {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
                                          {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING}})
        bound_.push_back({GL_BUFFER, value(binding), std::bind_front(gl_.BindBuffer, target)});
}

void HostState::saveIndexedBuffer(GLenum target, GLenum binding, GLenum start, GLenum size, GLuint index) {
    GLint name = 0;
    GLint64 offset = 0;
    GLint64 bytes = 0; // Remains 0 for a buffer bound with glBindBufferBase.
    gl_.GetIntegeri_v(binding, index, &name);
    gl_.GetInteger64i_v(start, index, &offset);
    gl_.GetInteger64i_v(size, index, &bytes);
    bound_.push_back({GL_BUFFER, static_cast<GLuint>(name), [=, this](GLuint buffer) {
                          if (buffer != 0 && bytes > 0)
                              gl_.BindBufferRange(target, index, buffer, offset, bytes);
                          else
                              gl_.BindBufferBase(target, index, buffer);
                      }});
}

// Leaves a saved texture unit active, which uploads then use.
void HostState::saveTextures() {
    for (GLuint unit = 0; unit < profile::kPipelineTextures; ++unit) {
        gl_.ActiveTexture(GL_TEXTURE0 + unit);
        bound_.push_back({GL_SAMPLER, value(GL_SAMPLER_BINDING), std::bind_front(gl_.BindSampler, unit)});
        for (const auto& [target, binding] : {std::pair{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                              {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
                                              {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE}})
            bound_.push_back({GL_TEXTURE, value(binding), [this, unit, kind = target](GLuint texture) {
                                  gl_.ActiveTexture(GL_TEXTURE0 + unit);
                                  gl_.BindTexture(kind, texture);
                              }});
    }
}

void HostState::saveImages() {
    for (GLuint unit = 0; unit < profile::kImages; ++unit) {
        const auto of = [&](GLenum name) {
            GLint result = 0;
            gl_.GetIntegeri_v(name, unit, &result);
            return result;
        };
        bound_.push_back({GL_TEXTURE, static_cast<GLuint>(of(GL_IMAGE_BINDING_NAME)),
                          [this, unit, level = of(GL_IMAGE_BINDING_LEVEL), layered = of(GL_IMAGE_BINDING_LAYERED),
                           layer = of(GL_IMAGE_BINDING_LAYER), access = of(GL_IMAGE_BINDING_ACCESS),
                           format = of(GL_IMAGE_BINDING_FORMAT)](GLuint texture) {
                              gl_.BindImageTexture(unit, texture, level, layered != 0, layer, access, format);
                          }});
    }
}

void HostState::resetUnpackState() {
    const auto set = [&](GLenum name, GLint ours) {
        undo_.emplace_back(std::bind_front(gl_.PixelStorei, name, context_.integer(name)));
        gl_.PixelStorei(name, ours);
    };
    gl_.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    set(GL_UNPACK_ALIGNMENT, 4);
    for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                              GL_UNPACK_SKIP_IMAGES})
        set(name, 0);
    if (!context_.dialect.es)
        set(GL_UNPACK_SWAP_BYTES, GL_FALSE);
}

void HostState::resetCapabilities() {
    const auto set = [&](GLenum name, bool ours) {
        undo_.emplace_back(std::bind_front(gl_.IsEnabled(name) ? gl_.Enable : gl_.Disable, name));
        (ours ? gl_.Enable : gl_.Disable)(name);
    };
    for (const GLenum name :
         {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
          GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SCISSOR_TEST, GL_STENCIL_TEST})
        set(name, false);
    undo_.emplace_back(std::bind_front(gl_.CullFace, value(GL_CULL_FACE_MODE)));
    undo_.emplace_back(std::bind_front(gl_.FrontFace, value(GL_FRONT_FACE)));
    GLfloat lineWidth = 1;
    gl_.GetFloatv(GL_LINE_WIDTH, &lineWidth);
    undo_.emplace_back(std::bind_front(gl_.LineWidth, lineWidth));
    gl_.LineWidth(1);
    if (context_.dialect.es)
        return;

    for (const GLenum name : {GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH,
                              GL_PRIMITIVE_RESTART, GL_PROGRAM_POINT_SIZE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_SHADING})
        set(name, false);
    for (GLuint i = 0; i < value(GL_MAX_CLIP_DISTANCES); ++i)
        set(GL_CLIP_DISTANCE0 + i, false);
    set(GL_MULTISAMPLE, true);
    std::array<GLint, 2> modes{}; // Some drivers write one for each side.
    gl_.GetIntegerv(GL_POLYGON_MODE, modes.data());
    undo_.emplace_back(std::bind_front(gl_.PolygonMode, GL_FRONT_AND_BACK, modes[0]));
    gl_.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void HostState::saveTargets() {
    undo_.emplace_back(std::bind_front(gl_.BindFramebuffer, GL_DRAW_FRAMEBUFFER, value(GL_DRAW_FRAMEBUFFER_BINDING)));
    undo_.emplace_back(std::bind_front(gl_.BindFramebuffer, GL_READ_FRAMEBUFFER, value(GL_READ_FRAMEBUFFER_BINDING)));
    for (const auto& [name, set] : {std::pair{GL_VIEWPORT, gl_.Viewport}, {GL_SCISSOR_BOX, gl_.Scissor}}) {
        std::array<GLint, 4> box{};
        gl_.GetIntegerv(name, box.data());
        undo_.emplace_back(std::bind_front(set, box[0], box[1], box[2], box[3]));
    }
    if (gl_.ClipControl)
        undo_.emplace_back(std::bind_front(gl_.ClipControl, value(GL_CLIP_ORIGIN), value(GL_CLIP_DEPTH_MODE)));
}

void HostState::resetDepthAndBlending() {
    std::array<GLfloat, 2> range{};
    gl_.GetFloatv(GL_DEPTH_RANGE, range.data());
    undo_.emplace_back(std::bind_front(gl_.DepthRangef, range[0], range[1]));
    gl_.DepthRangef(0, 1);
    undo_.emplace_back(std::bind_front(gl_.DepthFunc, value(GL_DEPTH_FUNC)));
    undo_.emplace_back(std::bind_front(gl_.DepthMask, value(GL_DEPTH_WRITEMASK)));

    std::array<GLboolean, 4> mask{};
    gl_.GetBooleanv(GL_COLOR_WRITEMASK, mask.data());
    undo_.emplace_back(std::bind_front(gl_.ColorMask, mask[0], mask[1], mask[2], mask[3]));
    gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    undo_.emplace_back(
        std::bind_front(gl_.BlendEquationSeparate, value(GL_BLEND_EQUATION_RGB), value(GL_BLEND_EQUATION_ALPHA)));
    gl_.BlendEquation(GL_FUNC_ADD);
    undo_.emplace_back(std::bind_front(gl_.BlendFuncSeparate, value(GL_BLEND_SRC_RGB), value(GL_BLEND_DST_RGB),
                                       value(GL_BLEND_SRC_ALPHA), value(GL_BLEND_DST_ALPHA)));
}

} // namespace myriad::rhi::gl
