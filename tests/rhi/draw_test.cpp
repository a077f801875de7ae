#include "fixture.h"

namespace myriad::rhi {
namespace {

class Draws : public RhiTest {
protected:
    /// Paints red on black.
    Pixels paint(const Pipeline& pipeline, uvec2 size, const Geometry& geometry) {
        const Texture colorTarget = target(size);
        drawPass({.colors = {&colorTarget}, .clearColor = kBlack}, pipeline, {}, geometry, kRed);
        return device.read(colorTarget).pixels;
    }

    /// What facts.frag writes to each of its targets.
    struct Facts {
        Image coordinate, sampled, facing, slope;
    };
    Facts drawFragmentInputs(const Image& source, bool clockwise = false) {
        const Texture texture = upload(Format::Rgba32Float, source.size, source.pixels);
        const Texture coordinate = target(source.size);
        const Texture sampled = target(source.size, Format::Rgba16Float);
        const Texture facing = target(source.size, Format::Rgba8);
        const Texture slope = target(source.size);
        const Buffer vertices = device.createBuffer("triangle", makeCoveringTriangle(0.25F));
        drawPass({.colors = {&coordinate, &sampled, &facing, &slope}},
                 clipPipeline({.vertex = &spirv::facts_vert, .fragment = &spirv::facts_frag}), {{"source", texture}},
                 {.streams = {&vertices}, .count = 3, .assembly = {.clockwise = clockwise}});
        return {device.read(coordinate), device.read(sampled), device.read(facing), device.read(slope)};
    }

    /// Covers one pixel that has a depth buffer, and returns the colour and the depth that it is left with.
    std::pair<vec4, float> layer(DepthTest depthTest, float z, const vec4& color) {
        cover({.colors = {&color_}, .depth = &depth_, .clearDepth = std::exchange(firstLayer_, false)},
              clipPipeline({.fragment = &spirv::flat_frag, .depthTest = depthTest}), {}, color, z);
        return {device.read(color_).at(0, 0), device.read(depth_).at(0, 0).r};
    }

private:
    Texture color_ = target({1, 1});
    Texture depth_ = target({1, 1}, Format::Depth32Float);
    bool firstLayer_ = true;
};

TEST_P(Draws, ClipSpaceStartsAtTheTopLeft) {
    const Buffer corner = device.createBuffer("corner", std::array{vec3(-1, -1, 0), vec3(-1, 0, 0), vec3(1.5F, -1, 0)});
    EXPECT_EQ(paint(painter, {3, 2}, {.streams = {&corner}, .count = 3}),
              (Pixels{kRed, kRed, kBlack, kBlack, kBlack, kBlack}));
}

TEST_P(Draws, FragmentsAndTexturesStartAtTheTopLeft) {
    const Image source = makeCoordinateImage({5, 3});
    const Facts facts = drawFragmentInputs(source);
    EXPECT_EQ(facts.sampled.pixels, source.pixels);
    for (size_t i = 0; i < source.pixels.size(); ++i) {
        EXPECT_TRUE(isNear(facts.coordinate.pixels[i], source.pixels[i] + vec4(0.5F, 0.5F, 0.25F, 0), 1e-6F));
        EXPECT_TRUE(isNear(facts.slope.pixels[i], vec4(1.0F / 5, 0, 0, 1.0F / 3), 1e-5F));
    }
}

TEST_P(Draws, FrontFacesWindAsTheGeometrySays) {
    EXPECT_EQ(drawFragmentInputs(Image({1, 1}), false).facing.at(0, 0), vec4(1));
    EXPECT_EQ(drawFragmentInputs(Image({1, 1}), true).facing.at(0, 0), vec4(0));
}

TEST_P(Draws, CullingDropsOnlyTheFacesThatItNames) {
    const Buffer vertices = device.createBuffer("triangle", makeCoveringTriangle());
    const Buffer windings = device.createBuffer("counter-clockwise, then clockwise", Words{0, 1, 2, 2, 1, 0});
    for (const Cull cull : {Cull::None, Cull::Back, Cull::Front}) {
        for (const bool clockwise : {false, true}) {
            const auto paintFrom = [&](uint32_t first) {
                return paint(painter, {1, 1},
                             {{&vertices}, &windings, first, 3, 1, {Topology::Triangles, cull, clockwise}})[0];
            };
            EXPECT_EQ(paintFrom(clockwise ? 3 : 0), cull == Cull::Front ? kBlack : kRed);
            EXPECT_EQ(paintFrom(clockwise ? 0 : 3), cull == Cull::Back ? kBlack : kRed);
        }
    }
}

TEST_P(Draws, RangesCountVerticesOrIndices) {
    const Buffer halves =
        device.createBuffer("left, then right", std::array{vec3(0, -1, 0), vec3(-2, 0, 0), vec3(0, 1, 0),
                                                           vec3(0, -1, 0), vec3(0, 1, 0), vec3(2, 0, 0)});
    const Buffer indices = device.createBuffer("right, then left", Words{3, 4, 5, 0, 1, 2});
    EXPECT_EQ(paint(painter, {2, 1}, {{&halves}, nullptr, 0, 3}), (Pixels{kRed, kBlack}));
    EXPECT_EQ(paint(painter, {2, 1}, {{&halves}, nullptr, 3, 3}), (Pixels{kBlack, kRed}));
    EXPECT_EQ(paint(painter, {2, 1}, {{&halves}, &indices, 0, 3}), (Pixels{kBlack, kRed}));
    EXPECT_EQ(paint(painter, {2, 1}, {{&halves}, &indices, 3, 3}), (Pixels{kRed, kBlack}));
    EXPECT_EQ(paint(painter, {2, 1}, {{&halves}, &indices, 0, 6}), (Pixels{kRed, kRed}));
    EXPECT_EQ(paint(painter, {2, 1}, {{&halves}, &indices, 0, 0}), (Pixels{kBlack, kBlack}));
}

TEST_P(Draws, AttributesComeFromTheirStreamsAndOffsets) {
    struct Extras {
        vec4 floats{10, 20, 30, 40};
        std::array<int16_t, 4> shorts{32767, -32767, 0, 16384};
    };
    const Pipeline pipeline =
        device.createPipeline({.vertex = &spirv::attributes_vert,
                               .fragment = &spirv::attributes_frag,
                               .attributes = {{AttributeType::Float2, 1, 0},
                                              {AttributeType::Float4, 0, offsetof(Extras, floats)},
                                              {AttributeType::Snorm16x4, 0, offsetof(Extras, shorts)}},
                               .strides = {sizeof(Extras), sizeof(vec3)}});
    const Buffer extras = device.createBuffer("extras", std::vector<Extras>(3));
    const Buffer positions = device.createBuffer("triangle", makeCoveringTriangle());
    const Pixels pixels = paint(pipeline, {1, 1}, {.streams = {&extras, &positions}, .count = 3});
    EXPECT_TRUE(isNear(pixels[0], vec4(11, 19, 30, 40.5F), 1e-4F));
}

TEST_P(Draws, LargerDepthsAreNearer) {
    EXPECT_EQ(layer(DepthTest::Nearer, 0.5F, kRed), std::pair(kRed, 0.5F));
    EXPECT_EQ(layer(DepthTest::Nearer, 0.25F, kGreen), std::pair(kRed, 0.5F));
    EXPECT_EQ(layer(DepthTest::Nearer, 0.75F, kGreen), std::pair(kGreen, 0.75F));
    EXPECT_EQ(layer(DepthTest::Nearer, 0.75F, kBlue), std::pair(kBlue, 0.75F));
}

TEST_P(Draws, OtherDepthTestsWriteNoDepth) {
    layer(DepthTest::Nearer, 0.5F, kRed);
    EXPECT_EQ(layer(DepthTest::Equal, 0.75F, kGreen), std::pair(kRed, 0.5F));
    EXPECT_EQ(layer(DepthTest::Equal, 0.5F, kGreen), std::pair(kGreen, 0.5F));
    EXPECT_EQ(layer(DepthTest::Off, 0.25F, kBlue), std::pair(kBlue, 0.5F));
}

TEST_P(Draws, DepthIsClippedOutsideZeroToOne) {
    layer(DepthTest::Off, 0.5F, kRed);
    EXPECT_EQ(layer(DepthTest::Off, -0.25F, kGreen).first, kRed);
    EXPECT_EQ(layer(DepthTest::Off, 1.25F, kGreen).first, kRed);
}

TEST_P(Draws, DepthNeedsNoFragmentShaderAndClearsToTheFarEnd) {
    const Texture depth = target({1, 1}, Format::Depth32Float);
    const Pass pass{.depth = &depth, .clearDepth = true};
    cover(pass, clipPipeline({.depthTest = DepthTest::Nearer}), {}, {}, 0.75F);
    EXPECT_EQ(device.read(depth).at(0, 0).r, 0.75F);
    cover({.depth = &depth}, clipPipeline({.depthTest = DepthTest::Equal}), {}); // Leaves depth writes masked.
    commands.beginPass(pass);
    commands.endPass();
    EXPECT_EQ(device.read(depth).at(0, 0).r, 0);
}

TEST_P(Draws, APassClearsEveryTargetOrKeepsIt) {
    const Texture bytes = target({1, 1}, Format::Rgba8);
    const Texture single = target({1, 1}, Format::R32Float);
    for (const std::optional<vec4> clear : {std::optional(vec4(1, 0, 1, 0)), std::optional<vec4>()}) {
        commands.beginPass({.colors = {&bytes, &single}, .clearColor = clear});
        commands.endPass();
        EXPECT_EQ(device.read(bytes).at(0, 0), vec4(1, 0, 1, 0));
        EXPECT_EQ(device.read(single).at(0, 0), kRed);
    }
}

TEST_P(Draws, OnePipelineServesEveryFormatAndEachDrawKeepsItsPush) {
    const Buffer vertices = device.createBuffer("triangle", makeCoveringTriangle());
    const Buffer right = device.createBuffer("right", std::array{vec3(0, -1, 0), vec3(0, 1, 0), vec3(2, 0, 0)});
    for (const Format format : {Format::Rgba8, Format::Rgba16Float, Format::Rgba32Float}) {
        const Texture colorTarget = target({2, 1}, format);
        commands.beginPass({.colors = {&colorTarget}});
        commands.draw(painter, {}, {.streams = {&vertices}, .count = 3}, kGreen);
        commands.draw(painter, {}, {.streams = {&right}, .count = 3}, kBlue);
        commands.endPass();
        EXPECT_EQ(device.read(colorTarget).pixels, (Pixels{kGreen, kBlue}));
    }
}

ON_EVERY_API(Draws);

} // namespace
} // namespace myriad::rhi
