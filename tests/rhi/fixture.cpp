#include "fixture.h"

#include <numeric>

namespace myriad::rhi {

Words ramp(size_t count, uint32_t first) {
    Words words(count);
    std::iota(words.begin(), words.end(), first);
    return words;
}

Image makeCoordinateImage(uvec2 size) {
    Image image(size);
    for (uint32_t y = 0; y < size.y; ++y)
        for (uint32_t x = 0; x < size.x; ++x)
            image.at(x, y) = vec4(x, y, 0, 1);
    return image;
}

std::array<vec3, 3> makeCoveringTriangle(float depth) {
    return {vec3(-1, -1, depth), vec3(-1, 3, depth), vec3(3, -1, depth)};
}

testing::AssertionResult isNear(const vec4& actual, const vec4& expected, float tolerance) {
    for (int i = 0; i < 4; ++i)
        if (!(std::abs(actual[i] - expected[i]) <= tolerance))
            return testing::AssertionFailure() << "channel " << i << " is " << actual[i] << ", not " << expected[i];
    return testing::AssertionSuccess();
}

Buffer RhiTest::filledBuffer(size_t words, uint32_t word) {
    return device.createBuffer("words", Words(words, word));
}

Texture RhiTest::upload(Format format, uvec2 size, Bytes texels) {
    Texture texture = device.createTexture({.name = "upload", .format = format, .size = size});
    commands.write(texture, texels);
    return texture;
}

Texture RhiTest::target(uvec2 size, Format format) {
    return device.createTexture({.name = "target", .format = format, .size = size, .source = Source::Render});
}

void RhiTest::add(const Buffer& source, uint32_t addend, const Buffer& result) {
    commands.dispatch(adder, {{"Source", source}, {"Result", result}}, result.bytes() / 4, addend);
}

Pipeline RhiTest::clipPipeline(PipelineDesc desc) {
    if (!desc.vertex)
        desc.vertex = &spirv::clip_vert;
    desc.attributes = {{.type = AttributeType::Float3}};
    desc.strides = {sizeof(vec3)};
    return device.createPipeline(desc);
}

void RhiTest::drawPass(const Pass& pass, const Pipeline& pipeline, const Bindings& bindings, const Geometry& geometry,
                       Bytes push) {
    commands.beginPass(pass);
    commands.draw(pipeline, bindings, geometry, push);
    commands.endPass();
}

void RhiTest::cover(const Pass& pass, const Pipeline& pipeline, const Bindings& bindings, Bytes push, float depth) {
    const Buffer vertices = device.createBuffer("triangle", makeCoveringTriangle(depth));
    drawPass(pass, pipeline, bindings, {.streams = {&vertices}, .count = 3}, push);
}

} // namespace myriad::rhi
