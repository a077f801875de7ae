#include "fixture.h"

namespace myriad::rhi {
namespace {

using Lifetimes = RhiTest;

TEST_P(Lifetimes, DestructionIsDeferredUntilTheGpuIsDone) {
    std::vector<Buffer> results;
    for (int frame = 0; frame < 6; ++frame) {
        results.push_back(filledBuffer(4));
        const Pipeline pipeline = device.createPipeline({.compute = &spirv::sample_comp});
        const Texture texture = upload(Format::R32Float, {1, 1}, static_cast<float>(frame));
        const Sampler sampler = device.createSampler({.magnify = Filter::Nearest, .minify = Filter::Nearest});
        commands.dispatch(pipeline, {{"source", texture, sampler}, {"Result", results.back()}}, 1, vec3(0));
        if (frame % 2 == 0) // So half are dropped in flight, and half before they are submitted.
            device.submit();
    }
    for (size_t frame = 0; frame < results.size(); ++frame)
        EXPECT_EQ(device.read<vec4>(results[frame], 1)[0], vec4(frame, 0, 0, 1));
}

TEST_P(Lifetimes, ABufferMayBeDroppedInsideThePassThatUsesIt) {
    const Texture colorTarget = target({1, 1});
    Buffer vertices = device.createBuffer("triangle", makeCoveringTriangle());
    commands.beginPass({.colors = {&colorTarget}});
    commands.draw(painter, {}, {.streams = {&vertices}, .count = 3}, kRed);
    vertices = {};
    commands.endPass();
    EXPECT_EQ(device.read(colorTarget).at(0, 0), kRed);
}

TEST_P(Lifetimes, MemoryIsCountedWhileAHandleOwnsIt) {
    const size_t before = device.memoryBytes();
    {
        Buffer buffer = filledBuffer(100);
        const Texture texture =
            device.createTexture({.name = "mips", .format = Format::Rgba16Float, .size = {4, 2}, .levels = 3});
        EXPECT_EQ(texture.bytes(), (8 + 2 + 1) * 8);
        EXPECT_EQ(device.memoryBytes(), before + 400 + texture.bytes());
        buffer = filledBuffer(1);
        EXPECT_EQ(device.memoryBytes(), before + 4 + texture.bytes());
    }
    EXPECT_EQ(device.memoryBytes(), before);
}

ON_EVERY_API(Lifetimes);

} // namespace
} // namespace myriad::rhi
