#include <myriad/rhi/gl/pipeline.h>

#include <myriad/rhi/gl/translate.h>

#include <algorithm>

namespace myriad::rhi::gl {
namespace {

GLenum toGl(Stage stage) {
    switch (stage) {
    case Stage::Compute: return GL_COMPUTE_SHADER;
    case Stage::Vertex: return GL_VERTEX_SHADER;
    case Stage::Fragment: return GL_FRAGMENT_SHADER;
    }
    return GL_NONE;
}

/// Returns the component count and type.
std::pair<GLint, GLenum> getComponentLayout(AttributeType type) {
    switch (type) {
    case AttributeType::Float2: return {2, GL_FLOAT};
    case AttributeType::Float3: return {3, GL_FLOAT};
    case AttributeType::Float4: return {4, GL_FLOAT};
    case AttributeType::Snorm16x4: return {4, GL_SHORT};
    case AttributeType::Unorm16x4: return {4, GL_UNSIGNED_SHORT};
    case AttributeType::Unorm8x4: return {4, GL_UNSIGNED_BYTE};
    }
    return {};
}

std::string readInfoLog(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog) {
    std::string log(1024, '\0');
    GLsizei length = 0;
    getLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(length);
    std::ranges::replace(log, '\n', ' ');
    return log;
}

void attach(const GladGLContext& gl, GLuint program, Stage stage, const std::string& source) {
    const GLuint shader = gl.CreateShader(toGl(stage));
    const char* text = source.c_str();
    gl.ShaderSource(shader, 1, &text, nullptr);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader); // It lasts as long as the program.
}

} // namespace

GlPipeline::GlPipeline(const Context& context, const PipelineDesc& description)
    : PipelineObject(description), context_(context), vertexArray_(context) {
    const GladGLContext& gl = context.gl();
    gl.BindVertexArray(vertexArray_.id);
    for (GLuint location = 0; location < desc.attributes.size(); ++location) {
        const Attribute& attribute = desc.attributes[location];
        const auto [components, type] = getComponentLayout(attribute.type);
        gl.EnableVertexAttribArray(location);
        gl.VertexAttribFormat(location, components, type, type != GL_FLOAT, attribute.offset);
        gl.VertexAttribBinding(location, attribute.stream);
    }
    if (desc.instanceStream)
        gl.VertexBindingDivisor(*desc.instanceStream, 1);
    startLinking();
}

GlPipeline::~GlPipeline() {
    context_.gl().DeleteProgram(program_);
}

void GlPipeline::use() {
    if (!linked_)
        awaitLinking();
    const GladGLContext& gl = context_.gl();
    gl.UseProgram(program_);
    if (program.isCompute())
        return;
    gl.BindVertexArray(vertexArray_.id);
    (desc.depthTest == DepthTest::Off ? gl.Disable : gl.Enable)(GL_DEPTH_TEST);
    gl.DepthFunc(desc.depthTest == DepthTest::Equal ? GL_EQUAL : GL_GEQUAL);
    gl.DepthMask(desc.depthTest == DepthTest::Nearer);
    (desc.blend == Blend::Off ? gl.Disable : gl.Enable)(GL_BLEND);
    if (desc.blend == Blend::Multiply)
        gl.BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    else
        gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// The link status is not queried here, so that the driver can compile asynchronously.
void GlPipeline::startLinking() {
    std::vector<std::pair<Stage, std::string>> sources;
    sources.reserve(program.modules.size());
    for (const Program::Module& module : program.modules)
        sources.emplace_back(module.stage, translate(program, module, context_.dialect));
    if (context_.dialect.es && desc.vertex && !desc.fragment)
        sources.emplace_back(Stage::Fragment, "#version 310 es\nvoid main() {}\n");

    const GladGLContext& gl = context_.gl();
    program_ = gl.CreateProgram();
    context_.setName(GL_PROGRAM, program_, program.name());
    for (const auto& [stage, source] : sources)
        attach(gl, program_, stage, source);
    gl.LinkProgram(program_);
}

void GlPipeline::awaitLinking() {
    const GladGLContext& gl = context_.gl();
    GLint status = GL_FALSE;
    gl.GetProgramiv(program_, GL_LINK_STATUS, &status);
    if (!status) {
        std::array<GLuint, 2> shaders{};
        GLsizei count = 0;
        gl.GetAttachedShaders(program_, shaders.size(), &count, shaders.data());
        std::string log;
        for (const GLuint shader : std::span(shaders).first(count))
            log += readInfoLog(shader, gl.GetShaderInfoLog);
        throw Error("{}: the driver refuses it: {}", program.name(), log + readInfoLog(program_, gl.GetProgramInfoLog));
    }
    linked_ = true;
}

} // namespace myriad::rhi::gl
