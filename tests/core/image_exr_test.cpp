#include "support/files.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>

#include <ImfChannelList.h>
#include <ImfDeepScanLineOutputFile.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStringAttribute.h>
#include <ImfTiledOutputFile.h>

#include <algorithm>
#include <cstring>

namespace myriad::test {
namespace {

/// Differs along both axes and in every component. Half floats represent each value exactly.
Image makeRamps(uvec2 size) {
    Image image(size);
    for (uint32_t y = 0; y < size.y; ++y)
        for (uint32_t x = 0; x < size.x; ++x)
            image.at(x, y) = vec4(vec3(256 + 4 * x, 512 + y, 1024 - 2 * x - y) / 256.0F, 1);
    return image;
}

float computeMaxRelativeError(const Image& actual, const Image& expected) {
    EXPECT_EQ(actual.size, expected.size);
    float maxError = 0;
    for (size_t index = 0; index < expected.pixels.size(); ++index) {
        const vec4 error =
            glm::abs(actual.pixels.at(index) - expected.pixels[index]) / glm::max(expected.pixels[index], 1.0F);
        EXPECT_FALSE(glm::any(glm::isnan(error)));
        maxError = std::max({maxError, error.r, error.g, error.b, error.a});
    }
    return maxError;
}

Imf::Header makeExrHeader(uvec2 size, ivec2 origin = ivec2(0)) {
    const ivec2 last = origin + ivec2(size) - 1;
    return {64, 64, Imath::Box2i({origin.x, origin.y}, {last.x, last.y})};
}

class ExrFile : public testing::Test {
protected:
    /// Writes component i of `image` as the half-float channel `channelNames[i]`, and reads the file back.
    Image roundTripHalves(const Image& image, Imf::Header header,
                          const std::vector<const char*>& channelNames = {"R", "G", "B"}) const {
        std::vector<Imath::half> samples;
        for (const vec4& pixel : image.pixels)
            samples.insert(samples.end(), {pixel.r, pixel.g, pixel.b, pixel.a});
        Imf::FrameBuffer frameBuffer;
        for (size_t index = 0; index < channelNames.size(); ++index) {
            header.channels().insert(channelNames[index], Imf::Channel(Imf::HALF));
            frameBuffer.insert(channelNames[index], Imf::Slice::Make(Imf::HALF, &samples[index], header.dataWindow(),
                                                                     4 * sizeof(Imath::half)));
        }
        if (header.hasTileDescription()) {
            Imf::TiledOutputFile file(path.c_str(), header);
            file.setFrameBuffer(frameBuffer);
            file.writeTiles(0, file.numXTiles() - 1, 0, file.numYTiles() - 1);
        } else {
            Imf::OutputFile file(path.c_str(), header);
            file.setFrameBuffer(frameBuffer);
            file.writePixels(static_cast<int>(image.size.y));
        }
        return readImage(path);
    }

    /// Overwrites the 32-bit word that starts `offset` bytes after the attribute name `name`.
    void patchAttribute(std::string_view name, size_t offset, uint32_t value) const {
        std::string bytes = readFile(path);
        std::memcpy(&bytes.at(bytes.find(name) + name.size() + 1 + offset), &value, sizeof value);
        writeFile(path, bytes);
    }

    testing::AssertionResult isRefusedWith(const std::string& expected) const {
        return failsWith([&] { readImage(path); }, expected);
    }

    TemporaryDirectory directory;
    std::filesystem::path path = directory / "a.exr";
};

TEST_F(ExrFile, ReadsEveryCompressionInScanlinesAndTiles) {
    Image sky({64, 32}, vec4(0, 0, 0, 1));
    std::fill_n(sky.pixels.begin(), 64 * 16, vec4(1));
    const Image ramps = makeRamps({45, 37});
    for (const auto& [compression, tolerance] : {std::pair{Imf::NO_COMPRESSION, 0.0},
                                                 {Imf::RLE_COMPRESSION, 0},
                                                 {Imf::ZIPS_COMPRESSION, 0},
                                                 {Imf::ZIP_COMPRESSION, 0},
                                                 {Imf::PIZ_COMPRESSION, 0},
                                                 {Imf::PXR24_COMPRESSION, 0},
                                                 {Imf::B44_COMPRESSION, 0.005},
                                                 {Imf::B44A_COMPRESSION, 0.005},
                                                 {Imf::DWAA_COMPRESSION, 0.02},
                                                 {Imf::DWAB_COMPRESSION, 0.02}}) {
        for (const bool isTiled : {false, true}) {
            for (const Image& expected : {sky, ramps}) {
                Imf::Header header = makeExrHeader(expected.size);
                header.compression() = compression;
                if (isTiled)
                    header.setTileDescription(Imf::TileDescription(32, 16));
                EXPECT_LE(computeMaxRelativeError(roundTripHalves(expected, header), expected), tolerance)
                    << "compression " << compression << ", tiled " << isTiled << ", width " << expected.size.x;
            }
        }
    }
}

TEST_F(ExrFile, ReadsTheDataWindowAtAnyOriginInEitherLineOrder) {
    const Image expected = makeRamps({7, 600});
    for (const ivec2 origin : {ivec2(-3, -700), ivec2(100'000, 9)}) {
        for (const Imf::LineOrder lineOrder : {Imf::INCREASING_Y, Imf::DECREASING_Y}) {
            Imf::Header header = makeExrHeader(expected.size, origin);
            header.lineOrder() = lineOrder;
            EXPECT_EQ(computeMaxRelativeError(roundTripHalves(expected, header), expected), 0);
            header.setTileDescription(Imf::TileDescription(4, 48));
            EXPECT_EQ(computeMaxRelativeError(roundTripHalves(expected, header), expected), 0);
        }
    }
}

TEST_F(ExrFile, MapsChannelsByName) {
    Image input({2, 1}, vec4(1, 2, 3, 4));
    input.at(1, 0) = vec4(5, 6, 7, 8);
    const auto readAs = [&](const std::vector<const char*>& channelNames) {
        return roundTripHalves(input, makeExrHeader(input.size), channelNames).pixels;
    };
    EXPECT_EQ(readAs({"G", "A", "R", "B"}), (std::vector<vec4>{{3, 1, 4, 2}, {7, 5, 8, 6}}));
    EXPECT_EQ(readAs({"Z", "R", "G", "B"}), (std::vector<vec4>{{2, 3, 4, 1}, {6, 7, 8, 1}}));
    EXPECT_EQ(readAs({"Y"}), (std::vector<vec4>{{1, 1, 1, 1}, {5, 5, 5, 1}}));
    EXPECT_EQ(readAs({"A", "Y"}), (std::vector<vec4>{{2, 2, 2, 1}, {6, 6, 6, 5}}));
    EXPECT_EQ(readAs({"depth"}), (std::vector<vec4>{{1, 1, 1, 1}, {5, 5, 5, 1}}));
    EXPECT_TRUE(failsWith([&] { readAs({"U", "V"}); }, "a.exr: an EXR image must have the channels R, G and B"));
}

TEST_F(ExrFile, ReconstructsRgbFromLuminanceAndChroma) {
    const Image expected = makeRamps({40, 30});
    std::vector<Imf::Rgba> pixels;
    pixels.reserve(expected.pixels.size());
    for (const vec4& pixel : expected.pixels)
        pixels.emplace_back(pixel.r, pixel.g, pixel.b);
    {
        const Imf::Header header = makeExrHeader(expected.size, {-6, 4});
        Imf::RgbaOutputFile file(path.c_str(), header, Imf::WRITE_YC);
        file.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), header.dataWindow()), 1, 40);
        file.writePixels(30);
    }
    EXPECT_LT(computeMaxRelativeError(readImage(path), expected), 0.03);
}

TEST_F(ExrFile, WritesEveryBitOfEachFloat) {
    using Limits = std::numeric_limits<float>;
    Image expected({3, 1}, vec4(200'000.125, Limits::max(), -1e-30, 1));
    expected.at(1, 0) = vec4(Limits::denorm_min(), -0.0F, Limits::min(), 1);
    expected.at(2, 0) = vec4(Limits::infinity(), Limits::quiet_NaN(), 1 + Limits::epsilon(), 1);
    writeImage(path, expected);
    const Image actual = readImage(path);
    for (uint32_t x = 0; x < 3; ++x)
        EXPECT_EQ(glm::floatBitsToUint(actual.pixels.at(x)), glm::floatBitsToUint(expected.at(x, 0))) << x;
    const Imf::InputFile file(path.c_str());
    EXPECT_TRUE(file.isComplete());
    for (const char* channelName : {"R", "G", "B"})
        EXPECT_EQ(file.header().channels()[channelName].type, Imf::FLOAT);
}

TEST_F(ExrFile, RefusesTruncationAtAnyByte) {
    writeImage(path, makeRamps({3, 20}));
    const std::string bytes = readFile(path);
    for (size_t length = 0; length < bytes.size(); ++length) {
        writeFile(path, bytes.substr(0, length));
        EXPECT_TRUE(isRefusedWith("a.exr: not a readable EXR image")) << length;
    }
}

TEST_F(ExrFile, RefusesOversizedHeaders) {
    Imf::Header header = makeExrHeader({1, 1});
    header.setTileDescription(Imf::TileDescription(1, 1));
    header.insert("owner", Imf::StringAttribute("test"));
    const auto restoreFile = [&] { roundTripHalves(makeRamps({1, 1}), header); };
    restoreFile();
    patchAttribute("dataWindow", sizeof("box2i") + 16, 16384);
    EXPECT_TRUE(isRefusedWith("a.exr: the image is 1x16385, and a side must be from 1 to 16384"));
    restoreFile();
    patchAttribute("tiles", sizeof("tiledesc") + 4, 16385);
    EXPECT_TRUE(isRefusedWith("a.exr: the image is 16385x1"));
    restoreFile();
    patchAttribute("owner", sizeof("string"), 2'000'000'000);
    EXPECT_TRUE(isRefusedWith("2000000000"));

    header = makeExrHeader({16384, 16384});
    for (const char* channelName : {"R", "G", "B", "A", "Z"})
        header.channels().insert(channelName, Imf::Channel(Imf::HALF));
    { const Imf::OutputFile file(path.c_str(), header); }
    EXPECT_TRUE(isRefusedWith("a.exr: its channels have 1342177280 samples, and the limit is 1073741824"));
}

TEST_F(ExrFile, RefusesDeepImages) {
    Imf::Header header = makeExrHeader({2, 2});
    header.setType(Imf::DEEPSCANLINE);
    header.compression() = Imf::NO_COMPRESSION;
    header.channels().insert("Z", Imf::Channel(Imf::FLOAT));
    { const Imf::DeepScanLineOutputFile file(path.c_str(), header); }
    EXPECT_TRUE(isRefusedWith("a.exr: deep EXR images are not supported"));
}

} // namespace
} // namespace myriad::test
