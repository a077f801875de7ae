#include <myriad/core/byte_codec.h>

#include <gtest/gtest.h>

#include <cmath>

namespace myriad::test {
namespace {

TEST(ByteCodec, FollowsTheSrgbCurveAndKeepsEveryByte) {
    const ByteCodec& codec = ByteCodec::of(Encoding::Srgb);
    for (int value = 0; value < 256; ++value) {
        const glm::u8vec3 bytes(value, 255 - value, 7);
        const double x = value / 255.0;
        EXPECT_NEAR(codec.decode(bytes).r, x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4), 1e-6);
        EXPECT_EQ(codec.encode(codec.decode(bytes)), bytes);
    }
}

TEST(ByteCodec, ClampsOutOfRangeValues) {
    EXPECT_EQ(ByteCodec::of(Encoding::Srgb).encode({-1, NAN, INFINITY}), glm::u8vec3(0, 0, 255));
}

} // namespace
} // namespace myriad::test
