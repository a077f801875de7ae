// One Device acts as the host, and a second one adopts it.
#include "fixture.h"

#include <glad/gl.h>

#include <map>

namespace myriad::rhi {
namespace {

class HostTest : public testing::TestWithParam<Api> {
protected:
    void TearDown() override {
        guest.reset();
        host.finish();
        EXPECT_EQ(host.takeMessages(), std::vector<std::string>());
    }

    Device& adopt() { return guest.emplace(DeviceDesc{.minimal = minimal, .host = host.native()}); }

    /// Uploads, dispatches and draws, and checks what comes of each.
    static void exerciseDevice(Device& device) {
        Commands& commands = device.commands();
        const Image image = makeCoordinateImage({3, 5});
        const Texture texture = device.createTexture({.format = Format::Rgba32Float, .size = image.size});
        commands.write(texture, image.pixels);
        EXPECT_EQ(device.read(texture).pixels, image.pixels);

        const Texture color = device.createTexture({.size = {4, 4}, .source = Source::Render});
        const Texture depth =
            device.createTexture({.format = Format::Depth32Float, .size = {4, 4}, .source = Source::Render});
        paint(device, {.colors = {&color}, .depth = &depth, .clearColor = kRed, .clearDepth = true});
        EXPECT_EQ(device.read(color).pixels, Pixels(16, kGreen));
        EXPECT_EQ(device.read(depth).at(3, 3).x, 0.25F);
    }

    /// Covers the targets with green, at a depth of a quarter.
    static void paint(Device& device, const Pass& pass) {
        const Buffer corners = device.createBuffer("corners", makeCoveringTriangle(0.25F));
        const Pipeline pipeline = device.createPipeline({.vertex = &spirv::clip_vert,
                                                         .fragment = &spirv::flat_frag,
                                                         .attributes = {Attribute()},
                                                         .strides = {sizeof(vec3)},
                                                         .depthTest = pass.depth ? DepthTest::Nearer : DepthTest::Off,
                                                         .blend = Blend::Over});
        device.commands().beginPass(pass);
        device.commands().draw(pipeline, {},
                               Geometry{.streams = {&corners}, .count = 3, .assembly = {.cull = Cull::Back}}, kGreen);
        device.commands().endPass();
    }

    bool minimal = test::isMinimalDeviceRequested();
    Device host{{.api = GetParam(), .validate = true}};
    std::optional<Device> guest;
};

TEST_P(HostTest, BuffersPassBothWaysAndStayWithTheirOwner) {
    const Buffer source = host.createBuffer("host's", ramp(100));
    host.submit(); // No barrier follows the upload: the adopting device must insert it.
    Device& device = adopt();
    EXPECT_EQ(device.info().api, GetParam());
    EXPECT_EQ(device.info().name, host.info().name);
    {
        const Buffer borrowed = device.wrap(source.desc(), host.native(source));
        const Buffer sums = device.createBuffer({.name = "guest's", .size = source.bytes()});
        device.commands().dispatch(device.createPipeline({.compute = &spirv::add_comp}),
                                   {{"Source", borrowed}, {"Result", sums}}, 100, 7U);
        device.handBack();
        EXPECT_EQ(host.read<uint32_t>(host.wrap(sums.desc(), device.native(sums)), 100), ramp(100, 7));
    }
    guest.reset();
    EXPECT_EQ(host.read<uint32_t>(source, 100), ramp(100));
}

TEST_P(HostTest, ReadsAndDrawsToTheHostsTarget) {
    const Texture target = host.createTexture({.name = "host's", .size = {4, 4}, .source = Source::Render});
    host.commands().beginPass({.colors = {&target}, .clearColor = kBlue});
    host.commands().endPass();
    host.handBack();

    Device& device = adopt();
    const Texture borrowed = device.wrap(target.desc(), host.native(target));
    EXPECT_EQ(device.read(borrowed).pixels, Pixels(16, kBlue));
    paint(device, {.colors = {&borrowed}, .firstRow = 3});
    device.handBack();

    Pixels expected(12, kBlue);
    expected.resize(16, kGreen);
    EXPECT_EQ(host.read(target).pixels, expected);
}

ON_EVERY_API(HostTest);

class GlHostTest : public HostTest {
protected:
    GlHostTest() {
        GlHost context = std::get<GlHost>(host.native());
        const auto find = [](void* from, const char* name) { return static_cast<GlHost*>(from)->getProcAddress(name); };
        (GetParam() == Api::Gles ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr)(&gl, find, &context);
    }

    /// Sets all state that could break Myriad's commands, and binds objects at every binding point that it uses.
    void setConflictingState() const {
        std::array<GLuint, 5> names{};
        auto& [buffer, texture, sampler, framebuffer, array] = names;
        gl.GenBuffers(1, &buffer);
        for (const GLenum target : {GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_PIXEL_UNPACK_BUFFER})
            gl.BindBuffer(target, buffer);
        gl.BufferData(GL_COPY_READ_BUFFER, 1024, nullptr, GL_STATIC_DRAW);
        gl.BindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer, 256, 64);
        gl.BindBufferBase(GL_UNIFORM_BUFFER, profile::kUniformBuffers, buffer);
        gl.BindBuffer(GL_UNIFORM_BUFFER, 0);
        gl.GenTextures(1, &texture);
        gl.GenSamplers(1, &sampler);
        gl.BindSampler(0, sampler);
        for (const GLenum unit : {GL_TEXTURE0, GL_TEXTURE20}) {
            gl.ActiveTexture(unit);
            gl.BindTexture(GL_TEXTURE_2D, texture);
        }
        gl.TexStorage2D(GL_TEXTURE_2D, 2, GL_R32F, 2, 2);
        gl.BindImageTexture(0, texture, 1, GL_FALSE, 0, GL_READ_ONLY, GL_R32F);
        gl.GenFramebuffers(1, &framebuffer);
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        gl.GenVertexArrays(1, &array);
        gl.BindVertexArray(array);

        gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 7);
        gl.PixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
        for (const GLenum name : {GL_RASTERIZER_DISCARD, GL_POLYGON_OFFSET_FILL, GL_SCISSOR_TEST, GL_DITHER})
            gl.Enable(name);
        gl.PolygonOffset(0, 1000);
        gl.Viewport(1, 2, 30, 40);
        gl.Scissor(5, 6, 1, 1);
        gl.ColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        gl.BlendEquation(GL_FUNC_REVERSE_SUBTRACT);
        gl.BlendFunc(GL_DST_COLOR, GL_ONE);
        gl.DepthRangef(0.5F, 0.75F);
        gl.DepthMask(GL_FALSE);
        gl.CullFace(GL_FRONT);
        if (GetParam() == Api::Gl)
            gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        if (const auto control = gl.ClipControl ? gl.ClipControl : gl.ClipControlEXT; control)
            control(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }

    std::map<GLenum, vec4> state() const {
        std::map<GLenum, vec4> values;
        for (const GLenum name : {GL_ACTIVE_TEXTURE,
                                  GL_BLEND,
                                  GL_BLEND_DST_RGB,
                                  GL_BLEND_EQUATION_RGB,
                                  GL_COLOR_WRITEMASK,
                                  GL_COPY_READ_BUFFER_BINDING,
                                  GL_COPY_WRITE_BUFFER_BINDING,
                                  GL_CULL_FACE,
                                  GL_CULL_FACE_MODE,
                                  GL_CURRENT_PROGRAM,
                                  GL_DEPTH_FUNC,
                                  GL_DEPTH_RANGE,
                                  GL_DEPTH_TEST,
                                  GL_DEPTH_WRITEMASK,
                                  GL_DITHER,
                                  GL_DRAW_FRAMEBUFFER_BINDING,
                                  GL_FRONT_FACE,
                                  GL_PIXEL_UNPACK_BUFFER_BINDING,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_RASTERIZER_DISCARD,
                                  GL_SCISSOR_BOX,
                                  GL_SCISSOR_TEST,
                                  GL_SHADER_STORAGE_BUFFER_BINDING,
                                  GL_TEXTURE_BINDING_2D,
                                  GL_UNIFORM_BUFFER_BINDING,
                                  GL_UNPACK_ROW_LENGTH,
                                  GL_UNPACK_SKIP_PIXELS,
                                  GL_VERTEX_ARRAY_BINDING,
                                  GL_VIEWPORT})
            gl.GetFloatv(name, &values[name].x);
        if (gl.ClipControl || gl.ClipControlEXT)
            for (const GLenum name : {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE})
                gl.GetFloatv(name, &values[name].x);
        for (const auto& [name, index] : {std::pair{GL_SHADER_STORAGE_BUFFER_START, 0U},
                                          {GL_SHADER_STORAGE_BUFFER_SIZE, 0},
                                          {GL_UNIFORM_BUFFER_BINDING, profile::kUniformBuffers},
                                          {GL_IMAGE_BINDING_NAME, 0},
                                          {GL_IMAGE_BINDING_LEVEL, 0}})
            values[name].w = static_cast<float>(indexed(name, index));
        gl.ActiveTexture(GL_TEXTURE0);
        for (const GLenum name : {GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING})
            gl.GetFloatv(name, &values[name].w);
        gl.ActiveTexture(static_cast<GLenum>(values[GL_ACTIVE_TEXTURE].x));
        return values;
    }

    GLint indexed(GLenum name, GLuint index) const {
        GLint value = 0;
        gl.GetIntegeri_v(name, index, &value);
        return value;
    }

    GladGLContext gl{};
};

TEST_P(GlHostTest, NeitherSideSeesTheOthersState) {
    setConflictingState();
    const auto before = state();
    Device& device = adopt();
    for (int iteration = 0; iteration < 2; ++iteration) {
        exerciseDevice(device);
        device.handBack();
        EXPECT_EQ(state(), before);
    }
    exerciseDevice(device);
    guest.reset();
    EXPECT_EQ(state(), before);
}

TEST_P(GlHostTest, AMinimalDeviceUndoesTheHostsClipControl) {
    minimal = true;
    const auto before = state(); // The host's clip space has depths from 0 to 1, and the guest's from -1.
    exerciseDevice(adopt());
    guest.reset();
    EXPECT_EQ(state(), before);
}

TEST_P(GlHostTest, WhatTheHostLeftBoundMayBeDropped) {
    Device& device = adopt();
    Buffer buffer = device.createBuffer({.size = 16});
    Texture volume = device.createTexture({.depth = 2});
    device.handBack();
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, device.native(buffer).as<GLuint>());
    gl.BindTexture(device.native(volume).target, device.native(volume).texture.as<GLuint>());

    device.submit();
    buffer = {};
    volume = {};
    volume = device.createTexture({}); // It may get the same name, for another target.
    device.handBack();
    EXPECT_EQ(indexed(GL_SHADER_STORAGE_BUFFER_BINDING, 1), 0);
}

TEST_P(GlHostTest, TheHostsProgramComesBackUnlessItWasDeleted) {
    const GLuint program = gl.CreateShaderProgramv(GL_COMPUTE_SHADER, 1, &spirv::hosts_own_comp.glsl);
    gl.UseProgram(program);
    Device& device = adopt();
    const Buffer buffer = device.createBuffer({.size = 16});
    for (const GLuint expected : {program, 0U}) {
        device.commands().fill(buffer, 0);
        device.handBack();
        EXPECT_EQ(state()[GL_CURRENT_PROGRAM].x, static_cast<float>(expected));
        gl.DeleteProgram(expected);
    }
}

TEST_P(GlHostTest, ReadsDepthOf24BitsWithoutMips) {
    const std::array<GLuint, 2> texels{0x400000'FF, 0xFFFFFF'00};
    GLuint name = 0;
    gl.GenTextures(1, &name);
    gl.BindTexture(GL_TEXTURE_2D, name);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 2, 1, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                  texels.data());
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    Device& device = adopt();
    const Image depths =
        device.read(device.wrap({.format = Format::Depth32Float, .size = {2, 1}, .source = Source::Render}, {name}));
    EXPECT_NEAR(depths.at(0, 0).x, 0.25, 1e-7);
    EXPECT_EQ(depths.at(1, 0).x, 1);
    EXPECT_TRUE(gl.IsTexture(name));
}

TEST_P(GlHostTest, TheHostsErrorIsReportedAndStopsNothing) {
    gl.Enable(GL_TEXTURE);
    EXPECT_EQ(host.takeMessages().size(), 1);
    Device& device = adopt();
    EXPECT_EQ(device.read<uint32_t>(device.createBuffer("words", ramp(4)), 4), ramp(4));
    EXPECT_EQ(device.takeMessages(), std::vector<std::string>{"the host left GL error 0x500"});
}

// Mesa's desktop GL takes ES's GLSL too.
TEST_P(GlHostTest, TheHostRunsGlslTextOnOurBuffer) {
    const Buffer products = host.createBuffer({.size = 16});
    const Texture addend = host.createTexture({.format = Format::R32Float});
    host.commands().write(addend, 10.0F);
    host.handBack();
    Device& device = adopt();
    const Buffer source = device.createBuffer("guest's", ramp(4));
    device.handBack();

    const std::vector<ShaderSlot> slots = slotsOf(spirv::hosts_own_comp);
    const std::vector<NativeBinding> natives = device.native(slots, {{"Source", source}, {"Unused", source}});
    ASSERT_EQ(natives.size(), 1);
    EXPECT_TRUE(std::string_view(spirv::hosts_own_comp.glsl).starts_with("#version 310 es"));
    gl.UseProgram(gl.CreateShaderProgramv(GL_COMPUTE_SHADER, 1, &spirv::hosts_own_comp.glsl));
    gl.Uniform1ui(2, 3);
    gl.ActiveTexture(GL_TEXTURE5);
    gl.BindTexture(GL_TEXTURE_2D, host.native(addend).texture.as<GLuint>());
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, host.native(products).as<GLuint>());
    gl.BindBufferRange(GL_SHADER_STORAGE_BUFFER, natives[0].slot->binding, natives[0].buffer.as<GLuint>(), 0,
                       static_cast<GLsizeiptr>(natives[0].bytes));
    gl.DispatchCompute(1, 1, 1);
    EXPECT_EQ(device.read<uint32_t>(device.wrap(products.desc(), host.native(products)), 4), (Words{10, 13, 16, 19}));
    device.handBack();
}

INSTANTIATE_TEST_SUITE_P(, GlHostTest, testing::Values(Api::Gl, Api::Gles),
                         [](const auto& test) { return std::string(nameOf(test.param)); });

TEST(Host, WithoutAContextIsRefused) {
    const GlHost nothing{[](const char*) { return nullptr; }};
    EXPECT_TRUE(failsWith([&] { const Device device({.host = nothing}); }, "no current GL context"));
}

TEST(Host, KeepsItsOwnSetAndChoosesOurs) {
    const std::vector<ShaderSlot> slots = slotsOf(spirv::two_sets_comp);
    ASSERT_EQ(slots.size(), 2);
    EXPECT_EQ(std::tie(slots[0].name, slots[0].set, slots[0].binding, slots[0].blockBytes),
              std::tuple("Ours", 2, 0, 12));
    EXPECT_EQ(std::tie(slots[1].name, slots[1].set, slots[1].binding), std::tuple("Hosts", 0, 3));
}

} // namespace
} // namespace myriad::rhi
