#include "support/files.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>

#include <fmt/format.h>

#include <array>

namespace myriad::test {
namespace {

using namespace std::string_literals;

Image readHdrBytes(std::string_view format, std::string_view resolution, std::string_view pixelBytes) {
    const TemporaryDirectory directory;
    writeFile(directory / "a.hdr",
              fmt::format("#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_{}\n\n{}\n{}", format, resolution, pixelBytes));
    return readImage(directory / "a.hdr");
}

std::string repeatBytes(std::string_view bytes, size_t count) {
    std::string result;
    for (size_t index = 0; index < count; ++index)
        result += bytes;
    return result;
}

/// The exponent 136 makes each mantissa its own value, so the pixel at (x, y) decodes to (x, y, 200).
std::string encodeCoordinates(const std::vector<ivec2>& positions, bool isRunLengthEncoded) {
    std::string flat;
    std::array<std::string, 2> planes;
    for (const ivec2 position : positions) {
        flat += {static_cast<char>(position.x), static_cast<char>(position.y), '\xC8', '\x88'};
        planes[0] += static_cast<char>(position.x);
        planes[1] += static_cast<char>(position.y);
    }
    const auto length = static_cast<char>(positions.size());
    const auto run = static_cast<char>(128 + positions.size());
    return isRunLengthEncoded
               ? "\2\2\0"s + length + length + planes[0] + length + planes[1] + run + '\xC8' + run + '\x88'
               : flat;
}

TEST(HdrFile, ReadsAllEightOrientationsFlatAndRunLengthEncoded) {
    struct Orientation {
        const char* resolution;
        ivec2 firstPixel, pixelStep, scanlineStep; ///< From the top left of the decoded image.
    };
    Image expected({11, 9});
    for (uint32_t y = 0; y < 9; ++y)
        for (uint32_t x = 0; x < 11; ++x)
            expected.at(x, y) = vec4(x, y, 200, 1);
    for (const auto& [resolution, firstPixel, pixelStep, scanlineStep] :
         {Orientation{"-Y 9 +X 11", {0, 0}, {1, 0}, {0, 1}}, Orientation{"-Y 9 -X 11", {10, 0}, {-1, 0}, {0, 1}},
          Orientation{"+Y 9 +X 11", {0, 8}, {1, 0}, {0, -1}}, Orientation{"+Y 9 -X 11", {10, 8}, {-1, 0}, {0, -1}},
          Orientation{"+X 11 -Y 9", {0, 0}, {0, 1}, {1, 0}}, Orientation{"-X 11 -Y 9", {10, 0}, {0, 1}, {-1, 0}},
          Orientation{"+X 11 +Y 9", {0, 8}, {0, -1}, {1, 0}}, Orientation{"-X 11 +Y 9", {10, 8}, {0, -1}, {-1, 0}}}) {
        const int scanlineLength = pixelStep.x != 0 ? 11 : 9;
        for (const bool isRunLengthEncoded : {false, true}) {
            std::string bytes;
            for (int scanline = 0; scanline < 99 / scanlineLength; ++scanline) {
                std::vector<ivec2> positions(scanlineLength);
                for (int index = 0; index < scanlineLength; ++index)
                    positions[index] = firstPixel + scanline * scanlineStep + index * pixelStep;
                bytes += encodeCoordinates(positions, isRunLengthEncoded);
            }
            const Image actual = readHdrBytes("rgbe", resolution, bytes);
            EXPECT_EQ(actual.size, expected.size) << resolution;
            EXPECT_EQ(actual.pixels, expected.pixels) << resolution << ", run-length encoded: " << isRunLengthEncoded;
        }
    }
}

TEST(HdrFile, AWhiteSkyOverBlackIsTheSameBottomUpAndInXyz) {
    const std::string white = repeatBytes("\x80\x80\x80\x81", 8);
    const std::string black(32, '\0');
    std::vector expected(8, vec4(1));
    expected.resize(16, vec4(0, 0, 0, 1));
    EXPECT_EQ(readHdrBytes("rgbe", "+Y 4 +X 4", black + white).pixels, expected);
    EXPECT_EQ(readHdrBytes("xyze", "-Y 4 +X 4", white + black).pixels, expected);
}

TEST(HdrFile, ConvertsXyzPrimariesToRgbAndClampsToTheGamut) {
    // The chromaticities of red, green and blue, times 100; then Y alone, which is outside the gamut.
    const Image image =
        readHdrBytes("xyze", "-Y 1 +X 4", "\x40\x21\x03\x88\x1D\x3C\x0B\x88\x0F\x06\x4F\x88\0\x64\0\x88"s);
    // A primary's value is its Y divided by its luminance weight.
    const std::array<vec3, 4> expected{
        {{33 / 0.26507, 0, 0}, {0, 60 / 0.67011, 0}, {0, 0, 6 / 0.06481}, {0, 197.8, 0}}};
    for (uint32_t x = 0; x < 4; ++x)
        EXPECT_LT(glm::distance(vec3(image.at(x, 0)), expected[x]), 0.2) << x;

    const Image encoded = readHdrBytes("xyze", "-Y 1 +X 8", "\2\2\0\x08\x88\x40\x88\x21\x88\x03\x88\x88"s);
    EXPECT_EQ(encoded.pixels, std::vector(8, image.at(0, 0)));
}

TEST(HdrFile, ReadsTheOlderRunLengthEncoding) {
    std::vector expected(1 + 3 + 256, vec4(200, 7, 0, 1));
    expected.resize(263, vec4(5, 6, 130, 1));
    EXPECT_EQ(readHdrBytes("rgbe", "-Y 1 +X 263", "\xC8\7\0\x88\1\1\1\3\1\1\1\1\5\6\x82\x88\1\1\1\2"s).pixels,
              expected);
}

TEST(HdrFile, RefusesInvalidHeadersAndRuns) {
    for (const std::array<std::string, 4>& input : std::vector<std::array<std::string, 4>>{
             {"cmyk", "-Y 1 +X 1", "", "FORMAT must be"},
             {"rgbe", "-Y 1 +Z 1", "", "the resolution line must have the form"},
             {"rgbe", "-Y 1 +Y 1", "", "names one axis twice"},
             {"rgbe", "+X 16385 -Y 2", "", "the image is 16385x2"},
             {"rgbe", "-Y -1 +X 2", "", "the image is 2x-1"},
             {"rgbe", "-Y 16384 +X 16384", "", "cut short"},
             {"rgbe", "-Y 1 +X 8", "\2\2\0\x09"s, "a scanline has 9 pixels, expected 8"},
             {"rgbe", "-Y 1 +X 8", "\2\2\0\x08\x89\1"s, "a run of 9 pixels exceeds the 8 left"},
             {"rgbe", "-Y 1 +X 3", "\x80\x80\x80\x81\1\1\1\3", "a run of 3 pixels exceeds the 2 left"}})
        EXPECT_TRUE(failsWith([&] { readHdrBytes(input[0], input[1], input[2]); }, input[3]));
}

} // namespace
} // namespace myriad::test
