#include "fixture.h"

#include <glm/gtc/color_space.hpp>

namespace myriad::rhi {
namespace {

class Textures : public RhiTest {
protected:
    vec4 sample(const Texture& texture, const SamplerDesc& desc, vec2 uv, float level = 0) {
        const Sampler sampler = device.createSampler(desc);
        const Buffer result = filledBuffer(4);
        commands.dispatch(sampling_, {{"source", texture, sampler}, {"Result", result}}, 1, vec3(uv, level));
        return device.read<vec4>(result, 1)[0];
    }

    Words readVolumeWords(const Texture& volume, uint32_t level = 0) {
        const uvec3 size = volume.desc().levelSize(level);
        const Buffer result = filledBuffer(size_t{size.x} * size.y * size.z);
        commands.dispatch(volumeReader_, {{"volume", volume}, {"Result", result}}, size, level);
        return readWords(result);
    }

    Texture uploadBytes(uvec2 size, const std::vector<glm::u8vec4>& texels, Format format = Format::Rgba8) {
        return upload(format, size, texels);
    }

    static constexpr float kByteStep = 1.0F / 255;
    static constexpr SamplerDesc kNearest{.magnify = Filter::Nearest, .minify = Filter::Nearest};

private:
    Pipeline sampling_ = device.createPipeline({.compute = &spirv::sample_comp});
    Pipeline volumeReader_ = device.createPipeline({.compute = &spirv::read_volume_comp});
};

TEST_P(Textures, EveryFormatReadsBackAsAShaderFetchesIt) {
    const auto getMapTexel = [&](Format format, Bytes texel) {
        return device.read(upload(format, {1, 1}, texel)).at(0, 0);
    };
    const glm::u8vec4 bytes(0, 51, 204, 102);
    const vec4 fractions = vec4(bytes) / 255.0F;
    EXPECT_TRUE(isNear(getMapTexel(Format::Rgba8, bytes), fractions, 1e-6F));
    EXPECT_TRUE(isNear(getMapTexel(Format::Rgba8Srgb, bytes), glm::convertSRGBToLinear(fractions), kByteStep));
    const uvec2 halves(glm::packHalf2x16({-1.5F, 65504}), glm::packHalf2x16({0.125F, 3}));
    EXPECT_EQ(getMapTexel(Format::Rgba16Float, halves), vec4(-1.5F, 65504, 0.125F, 3));
    EXPECT_EQ(getMapTexel(Format::Rgba32Float, vec4(0.1F, -1e30F, 1e-30F, 7)), vec4(0.1F, -1e30F, 1e-30F, 7));
    EXPECT_EQ(getMapTexel(Format::R32Float, 0.1F), vec4(0.1F, 0, 0, 1));
}

TEST_P(Textures, KeepTheirOrientationAcrossSeveralTransfers) {
    const Image image = makeCoordinateImage({1031, 520}); // Over 8 MiB.
    const Image read = device.read(upload(Format::Rgba32Float, image.size, image.pixels));
    EXPECT_EQ(read.size, image.size);
    EXPECT_TRUE(read.pixels == image.pixels);
}

TEST_P(Textures, TakeABoxOfTexelsAndKeepTheRest) {
    const Texture volume = device.createTexture({.format = Format::R32Uint, .size = {3, 2}, .depth = 3});
    commands.write(volume, Words(18, 9));
    commands.write(volume, Words{1, 2, 3, 4}, Region{.corner = {1, 1, 1}, .size = {2, 1, 2}});
    EXPECT_EQ(readVolumeWords(volume), (Words{9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 1, 2, 9, 9, 9, 9, 3, 4}));
}

TEST_P(Textures, AnEmptyBoxChangesNothing) {
    const Texture texture = upload(Format::Rgba32Float, {1, 1}, kRed);
    for (const uvec3 size : {uvec3(0, 1, 1), uvec3(1, 0, 1), uvec3(1, 1, 0)})
        commands.write(texture, Bytes(), Region{.size = size});
    EXPECT_EQ(device.read(texture).at(0, 0), kRed);
}

TEST_P(Textures, CoordinatesStartAtTheTopLeft) {
    const Texture texture = upload(Format::Rgba32Float, {5, 3}, makeCoordinateImage({5, 3}).pixels);
    EXPECT_EQ(sample(texture, kNearest, {0.1F, 0.1F}), vec4(0, 0, 0, 1));
    EXPECT_EQ(sample(texture, kNearest, {0.3F, 0.9F}), vec4(1, 2, 0, 1));
}

TEST_P(Textures, EachAxisWrapsInItsOwnWay) {
    const Texture texture = upload(Format::Rgba32Float, {4, 4}, makeCoordinateImage({4, 4}).pixels);
    const vec2 sixthTexel(5.5F / 4);
    const std::array<std::pair<Wrap, float>, 3> outcomes{{{Wrap::Repeat, 1}, {Wrap::Mirror, 2}, {Wrap::Clamp, 3}}};
    for (const auto& [wrapU, column] : outcomes)
        for (const auto& [wrapV, row] : outcomes)
            EXPECT_EQ(sample(texture, {Filter::Nearest, Filter::Nearest, wrapU, wrapV}, sixthTexel),
                      vec4(column, row, 0, 1));
}

TEST_P(Textures, MagnifyAndMinifyFilterSeparately) {
    const Texture texture = uploadBytes({2, 1}, {{0, 0, 0, 255}, {255, 0, 0, 255}});
    const vec2 uv(0.375F, 0.5F);
    const vec4 blend(0.25F, 0, 0, 1);
    EXPECT_TRUE(isNear(sample(texture, {.minify = Filter::Nearest}, uv), blend, kByteStep));
    EXPECT_EQ(sample(texture, {.minify = Filter::Nearest}, uv, 1), kBlack);
    EXPECT_EQ(sample(texture, {.magnify = Filter::Nearest}, uv), kBlack);
    EXPECT_TRUE(isNear(sample(texture, {.magnify = Filter::Nearest}, uv, 1), blend, kByteStep));
}

TEST_P(Textures, SrgbIsDecodedBeforeItIsFiltered) {
    const Texture texture = uploadBytes({2, 1}, {glm::u8vec4(0), glm::u8vec4(255)}, Format::Rgba8Srgb);
    EXPECT_TRUE(isNear(sample(texture, {}, vec2(0.5F)), vec4(0.5F), kByteStep));
}

TEST_P(Textures, LevelsAreChosenAndBlended) {
    const Texture texture = device.createTexture({.name = "mips", .size = {5, 2}, .levels = 3});
    commands.write(texture, std::vector(10, glm::u8vec4(255, 0, 0, 255)), 0);
    commands.write(texture, std::vector(2, glm::u8vec4(0, 255, 0, 255)), 1);
    commands.write(texture, glm::u8vec4(0, 0, 255, 255), 2);
    const vec2 centre(0.5F);
    EXPECT_EQ(sample(texture, kNearest, centre, 0), kRed);
    EXPECT_EQ(sample(texture, kNearest, centre, 1.25F), kGreen);
    EXPECT_EQ(sample(texture, kNearest, centre, 9), kBlue);
    EXPECT_TRUE(isNear(sample(texture, {}, centre, 1.5F), (kGreen + kBlue) / 2.0F, kByteStep));
}

TEST_P(Textures, VolumesTakeEachLevel) {
    const Texture volume =
        device.createTexture({.name = "volume", .format = Format::R32Uint, .size = {5, 3}, .depth = 4, .levels = 2});
    commands.write(volume, ramp(60, 0xFFFFFF00));
    commands.write(volume, ramp(4, 100), 1);
    EXPECT_EQ(readVolumeWords(volume), ramp(60, 0xFFFFFF00));
    EXPECT_EQ(readVolumeWords(volume, 1), ramp(4, 100));
}

TEST_P(Textures, ComputeWritesEverySliceOfAVolume) {
    const Texture volume = device.createTexture(
        {.name = "volume", .format = Format::R32Uint, .size = {5, 3}, .depth = 4, .source = Source::Compute});
    const Pipeline numbering = device.createPipeline({.compute = &spirv::number_volume_comp});
    commands.dispatch(numbering, {{"volume", volume}}, {5, 3, 4}, 7U);
    EXPECT_EQ(readVolumeWords(volume), ramp(60, 7));
}

ON_EVERY_API(Textures);

} // namespace
} // namespace myriad::rhi
