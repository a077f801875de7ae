// Blending, multisampling, rows, instances, lines and points.
#include "fixture.h"

namespace myriad::rhi {
namespace {

using Raster = RhiTest;

TEST_P(Raster, BlendsOverAndMultiplies) {
    const Texture colorTarget = target({1, 1}, Format::Rgba16Float);
    cover({.colors = {&colorTarget}, .clearColor = vec4(4, 2, 0, 0.5)},
          clipPipeline({.fragment = &spirv::flat_frag, .blend = Blend::Over}), {}, vec4(0, 1, 3, 0.25));
    EXPECT_TRUE(isNear(device.read(colorTarget).at(0, 0), {3, 2.5, 3, 0.625}, 1e-3F));
    cover({.colors = {&colorTarget}}, clipPipeline({.fragment = &spirv::flat_frag, .blend = Blend::Multiply}), {},
          vec4(0.5, 0, 1, 0));
    EXPECT_TRUE(isNear(device.read(colorTarget).at(0, 0), {1.5, 0, 3, 0.625}, 1e-3F));
}

TEST_P(Raster, RefusesToBlendFullFloats) {
    const Texture colorTarget = target({1, 1});
    const Pipeline blender = clipPipeline({.fragment = &spirv::flat_frag, .blend = Blend::Over});
    EXPECT_TRUE(failsWith([&] { cover({.colors = {&colorTarget}}, blender, {}, kRed); }, "cannot blend"));
}

TEST_P(Raster, AnEdgeThroughAPixelCoversHalfItsSamples) {
    const Texture colorTarget =
        device.createTexture({.format = Format::Rgba16Float, .source = Source::Render, .samples = 4});
    const Buffer left = device.createBuffer("left half", std::array{vec3(0, -9, 0), vec3(-9, 0, 0), vec3(0, 9, 0)});
    drawPass({.colors = {&colorTarget}, .clearColor = kBlack}, painter, {}, {.streams = {&left}, .count = 3}, kRed);
    const Buffer result = filledBuffer(4);
    commands.dispatch(device.createPipeline({.compute = &spirv::average_samples_comp}),
                      {{"source", colorTarget}, {"Result", result}}, 1);
    EXPECT_EQ(device.read<vec4>(result, 1)[0], (kRed + kBlack) / 2.0F);
    EXPECT_TRUE(failsWith([&] { device.createTexture({.source = Source::Render, .samples = 128}); }, "128 samples"));
}

TEST_P(Raster, APassLeavesOtherRowsAlone) {
    const Texture colorTarget = target({1, 4});
    cover({.colors = {&colorTarget}}, painter, {}, kRed);
    cover({.colors = {&colorTarget}, .firstRow = 2}, painter, {}, kGreen);
    commands.beginPass({.colors = {&colorTarget}, .clearColor = kBlue, .firstRow = 1, .endRow = 3});
    commands.endPass();
    EXPECT_EQ(device.read(colorTarget).pixels, (Pixels{kRed, kBlue, kBlue, kGreen}));
}

TEST_P(Raster, DrawsInstancesOfPointsAndLinesFromOffsets) {
    const Pipeline pipeline =
        device.createPipeline({.vertex = &spirv::instanced_vert,
                               .fragment = &spirv::flat_frag,
                               .attributes = {{AttributeType::Float3}, {AttributeType::Unorm8x4, 1}},
                               .strides = {sizeof(vec3), 4},
                               .instanceStream = 1});
    const Buffer vertices =
        device.createBuffer("vertices", std::array{vec3(-0.8, -0.5, 0), vec3(-2, 0.5, 0), vec3(2, 0.5, 0)});
    const Buffer shifts = device.createBuffer("fifths", Words{0, 51, 153});
    const std::array<Geometry, 2> geometries{{
        {.streams = {&vertices, &shifts},
         .count = 1,
         .instances = 2,
         .assembly = {Topology::Points},
         .offsets = {0, 4}},
        {.streams = {&vertices, &shifts}, .count = 2, .assembly = {Topology::Lines}, .offsets = {sizeof(vec3)}},
    }};
    const Texture colorTarget = target({5, 2});
    commands.beginPass({.colors = {&colorTarget}, .clearColor = kBlack});
    commands.draw(pipeline, {}, geometries, kRed);
    commands.endPass();
    EXPECT_EQ(device.read(colorTarget).pixels,
              (Pixels{kBlack, kRed, kBlack, kRed, kBlack, kRed, kRed, kRed, kRed, kRed}));
}

ON_EVERY_API(Raster);

} // namespace
} // namespace myriad::rhi
