#include "support/files.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>
#include <myriad/core/mips.h>

#include <array>

namespace myriad::test {
namespace {

Image gradient(float scale, uvec2 size = {5, 3}) {
    Image image(size);
    for (uint32_t y = 0; y < image.size.y; ++y)
        for (uint32_t x = 0; x < image.size.x; ++x)
            image.at(x, y) = vec4(vec3(x, 10 * y % 256, 200) / 255.0F * scale, 1);
    return image;
}

TEST(ImageFile, EveryFormatReadsBackEqual) {
    const TemporaryDirectory directory;
    for (const auto& [name, scale] : {std::pair{"a.png", 1.0F}, {"a.EXR", 1e6F}, {"a.pfm", 1e-6F}}) {
        writeImage(directory / name, gradient(scale));
        const Image image = readImage(directory / name);
        EXPECT_EQ(image.size, uvec2(5, 3)) << name;
        EXPECT_EQ(image.pixels, gradient(scale).pixels) << name;
    }
}

TEST(ImageFile, StripsJoinAtEveryHeight) {
    const TemporaryDirectory directory;
    for (const uvec2 size : {uvec2(1), uvec2(200, 16), uvec2(1, 17), uvec2(255, 100)}) {
        for (const char* name : {"a.png", "a.exr"}) {
            writeImage(directory / name, gradient(1, size));
            EXPECT_EQ(readImage(directory / name).pixels, gradient(1, size).pixels) << name << size.y;
        }
    }
}

TEST(ImageFile, PfmIsBottomRowFirstInEitherByteOrder) {
    const TemporaryDirectory directory;
    writeFile(directory / "big.pfm", std::string("Pf\n1 2\n1.0\n\x3F\x80\0\0\x40\0\0\0", 19));
    EXPECT_EQ(readImage(directory / "big.pfm").pixels, (std::vector<vec4>{{2, 2, 2, 1}, {1, 1, 1, 1}}));
}

TEST(ImageFile, ReadsRadianceHdrTopRowFirstAndRefusesItCutAtAnyByte) {
    const TemporaryDirectory directory;
    // A scanline is its width, then a run of eight for each of the three mantissas and the exponent.
    const std::string scanline("\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88", 11);
    const std::string bytes =
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n" + scanline + "\x81" + scanline + "\x8B";
    writeFile(directory / "sky.HDR", bytes);
    const Image image = readImage(directory / "sky.HDR");
    ASSERT_EQ(image.size, uvec2(8, 2));
    EXPECT_EQ(image.at(0, 0), vec4(1, 0.5, 0.25, 1));
    EXPECT_EQ(image.at(7, 1), vec4(1024, 512, 256, 1));
    for (size_t length = 0; length < bytes.size(); ++length) {
        writeFile(directory / "cut.hdr", bytes.substr(0, length));
        EXPECT_TRUE(failsWith([&] { readImage(directory / "cut.hdr"); }, "cut.hdr: ")) << length;
    }
}

TEST(ImageFile, RefusesBrokenFilesByName) {
    const TemporaryDirectory directory;
    for (const char* name : {"cut.png", "cut.exr", "cut.pfm"}) {
        writeImage(directory / name, gradient(1));
        writeFile(directory / name, readFile(directory / name).substr(0, 50));
        EXPECT_TRUE(failsWith([&] { readImage(directory / name); }, name));
    }
    EXPECT_TRUE(failsWith([&] { writeImage(directory / "a.gif", gradient(1)); }, "must end in .png, .exr or .pfm"));
    EXPECT_TRUE(failsWith([] { decodeImage("RIFF....WEBPVP8 ", "a.webp"); }, "a.webp: the WebP image is broken"));
}

TEST(ImageFile, AHeaderAloneGetsNoPixels) {
    const auto makeTga = [](const char* size) {
        return std::string("\0\0\2\0\0\0\0\0\0\0\0\0", 12) + size + "\x20\x08";
    };
    EXPECT_TRUE(failsWith([&] { decodeImage(makeTga("\xFF\x3F\xFF\x3F"), "a"); }, "18 bytes cannot hold 16383x16383"));
    EXPECT_TRUE(failsWith([&] { decodeImage(makeTga("\x01\x40\x01\x01"), "a"); }, "a side must be from 1 to 16384"));
    EXPECT_TRUE(
        failsWith([] { decodeImage("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n\2\2", "a"); }, "not a PNG"));

    const TemporaryDirectory directory;
    writeImage(directory / "a.exr", gradient(1));
    std::string exr = readFile(directory / "a.exr");
    exr.replace(exr.find("dataWindow") + sizeof("dataWindow") + sizeof("box2i") + 12, 4, "\xFF\xFF\xFF\x7F");
    writeFile(directory / "a.exr", exr);
    EXPECT_TRUE(failsWith([&] { readImage(directory / "a.exr"); },
                          "a.exr: not a readable EXR image (Invalid data window (0, 0 - 2147483647, 2))"));
}

TEST(ImageFile, APngGivesItsRowsAndNoMore) {
    const TemporaryDirectory directory;
    writeImage(directory / "a.png", gradient(1));
    std::string png = readFile(directory / "a.png");
    constexpr size_t kLowByteOfHeight = 23;
    png[kLowByteOfHeight] = 1;
    EXPECT_EQ(decodeImage(png, "a").pixels.back(), glm::u8vec4(4, 0, 200, 255));
    png[kLowByteOfHeight] = 4;
    EXPECT_TRUE(failsWith([&] { decodeImage(png, "a"); }, "a: the image is broken"));
}

TEST(ImageFile, ABmpCanStartAtItsTop) {
    const std::array<int32_t, 15> words{62, 0, 54, 40, 1, -2, 0x180001, 0, 8, 0, 0, 0, 0, 0x010203, 0x040506};
    const ByteImage image = decodeImage("BM" + std::string(reinterpret_cast<const char*>(&words), sizeof words), "a");
    EXPECT_EQ(image.pixels, (std::vector<glm::u8vec4>{{1, 2, 3, 255}, {4, 5, 6, 255}}));
}

TEST(Mips, AverageInLinearLight) {
    ByteImage stripes({2, 2});
    stripes.at(0, 0) = stripes.at(0, 1) = glm::u8vec4(255);
    EXPECT_EQ(makeMips(stripes, Encoding::Linear).at(0).at(0, 0), glm::u8vec4(128));
    EXPECT_EQ(makeMips(stripes, Encoding::Srgb).at(0).at(0, 0), glm::u8vec4(188, 188, 188, 128));
}

TEST(Mips, KeepEveryFlatColourDownToOneTexel) {
    for (int value = 0; value < 256; ++value) {
        const std::vector<ByteImage> mips = makeMips(ByteImage({13, 2}, glm::u8vec4(value)), Encoding::Srgb);
        ASSERT_EQ(mips.size(), 3);
        EXPECT_EQ(mips.back().pixels, std::vector{glm::u8vec4(value)});
    }
}

} // namespace
} // namespace myriad::test
