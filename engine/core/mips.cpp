#include <myriad/core/mips.h>

#include <myriad/core/byte_codec.h>

namespace myriad {
namespace {

ByteImage downsampleByTwo(const ByteImage& image, const ByteCodec& colour) {
    ByteImage half(glm::max(image.size / 2U, 1U));
    const uvec2 step = glm::min(image.size - 1U, 1U);
    for (uint32_t y = 0; y < half.size.y; ++y) {
        const glm::u8vec4* upper = &image.at(0, 2 * y);
        const glm::u8vec4* lower = &image.at(0, 2 * y + step.y);
        for (uint32_t x = 0; x < half.size.x; ++x, upper += 2, lower += 2) {
            const glm::u8vec4 a = upper[0];
            const glm::u8vec4 b = upper[step.x];
            const glm::u8vec4 c = lower[0];
            const glm::u8vec4 d = lower[step.x];
            half.at(x, y) = {colour.average(a.r, b.r, c.r, d.r), colour.average(a.g, b.g, c.g, d.g),
                             colour.average(a.b, b.b, c.b, d.b), (a.a + b.a + c.a + d.a + 2) / 4};
        }
    }
    return half;
}

} // namespace

std::vector<ByteImage> makeMips(const ByteImage& image, Encoding encoding) {
    std::vector<ByteImage> mips;
    for (const ByteImage* level = &image; level->pixels.size() > 1; level = &mips.back())
        mips.push_back(downsampleByTwo(*level, ByteCodec::of(encoding)));
    return mips;
}

} // namespace myriad
