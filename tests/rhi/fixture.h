#pragma once

#include "spirv.h"
#include "support/files.h"
#include "support/gpu.h"

namespace myriad::rhi {

using test::failsWith;
using Words = std::vector<uint32_t>;
using Pixels = std::vector<vec4>;

inline constexpr vec4 kBlack{0, 0, 0, 1}, kRed{1, 0, 0, 1}, kGreen{0, 1, 0, 1}, kBlue{0, 0, 1, 1};

/// `count` words that rise by one from `first`.
Words ramp(size_t count, uint32_t first = 0);

/// Each pixel holds its own coordinates, so that any flip or rotation changes the image.
Image makeCoordinateImage(uvec2 size);

/// A triangle that covers clip space at one depth, wound counter-clockwise in the image.
std::array<vec3, 3> makeCoveringTriangle(float depth = 0.5F);

testing::AssertionResult isNear(const vec4& actual, const vec4& expected, float tolerance);

/// Short forms of what most tests of the RHI do.
class RhiTest : public test::GpuTest {
protected:
    Buffer filledBuffer(size_t words, uint32_t word = 0);
    Words readWords(const Buffer& buffer) { return device.read<uint32_t>(buffer, buffer.bytes() / 4); }

    Texture upload(Format format, uvec2 size, Bytes texels);
    Texture target(uvec2 size, Format format = Format::Rgba32Float);

    /// Records `result[i] = source[i] + addend`.
    void add(const Buffer& source, uint32_t addend, const Buffer& result);

    /// Completes `desc` for one stream of vec3s in clip space.
    Pipeline clipPipeline(PipelineDesc desc);
    /// Records a pass of one draw.
    void drawPass(const Pass& pass, const Pipeline& pipeline, const Bindings& bindings, const Geometry& geometry,
                  Bytes push = {});
    /// Records a pass that draws the covering triangle.
    void cover(const Pass& pass, const Pipeline& pipeline, const Bindings& bindings, Bytes push = {},
               float depth = 0.5F);

    Pipeline adder = device.createPipeline({.compute = &spirv::add_comp});
    Pipeline painter = clipPipeline({.fragment = &spirv::flat_frag});
};

} // namespace myriad::rhi
