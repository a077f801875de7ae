#include "fixture.h"

namespace myriad::rhi {
namespace {

using Profile = RhiTest;

TEST_P(Profile, RefusesEachShaderPastALimitByName) {
    const auto refuses = [&](const PipelineDesc& desc, const Shader& shader, const char* cause) {
        EXPECT_TRUE(failsWith([&] { device.createPipeline(desc); }, fmt::format("{}: {}", shader.name, cause)));
    };
    for (const auto& [shader, cause] : std::initializer_list<std::pair<const Shader&, const char*>>{
             {spirv::invocations_comp, "uses 272 invocations a group, and the portable profile allows 256"},
             {spirv::push_bytes_comp, "uses 132 bytes of push constants, and the portable profile allows 128"},
             {spirv::uniform_bytes_comp, "uses 16400 bytes in a uniform block, and the portable profile allows 16384"},
             {spirv::uniform_blocks_comp, "uses 9 uniform blocks, and the portable profile allows 8"},
             {spirv::storage_buffers_comp, "uses 9 storage buffers, and the portable profile allows 8"},
             {spirv::textures_comp, "uses 17 textures, and the portable profile allows 16"},
             {spirv::images_comp, "uses 5 images, and the portable profile allows 4"},
             {spirv::two_way_image_comp, "the image storageImage must be readonly, writeonly or one 32-bit channel"},
             {spirv::image_atomics_comp, "image atomics are outside the portable profile"},
             {spirv::doubles_comp, "needs SPIR-V capability"},
             {spirv::texture_array_comp, "layers is an array of resources"},
             {spirv::separate_sampler_comp, "uses 2 separate textures and samplers"}})
        refuses({.compute = &shader}, shader, cause);
    refuses({.vertex = &spirv::storage_vert}, spirv::storage_vert, "uses 1 storage buffers in a vertex shader");
    refuses({.vertex = &spirv::clip_vert, .fragment = &spirv::image_frag}, spirv::image_frag,
            "uses 1 images outside a compute shader");
}

TEST_P(Profile, AllowsAllOfSharedMemoryAndNoMore) {
    constexpr uint32_t kElements = profile::kSharedBytes / sizeof(uvec4);
    const auto withElements = [&](uint32_t count) {
        return device.createPipeline({.compute = &spirv::shared_array_comp, .constants = {{"kElements", count}}});
    };
    const Buffer result = filledBuffer(kElements);
    commands.dispatch(withElements(kElements), {{"Result", result}}, 1);
    const Words rising = ramp(kElements);
    EXPECT_EQ(readWords(result), Words(rising.rbegin(), rising.rend()));
    EXPECT_TRUE(failsWith([&] { withElements(kElements + 1); }, "uses 16400 bytes of shared memory"));
}

TEST_P(Profile, LimitsTheGroupsOnEachAxis) {
    const Pipeline counter = device.createPipeline({.compute = &spirv::count_comp});
    const Buffer counts = filledBuffer(4);
    const auto dispatch = [&](uvec3 threads) { commands.dispatch(counter, {{"Counts", counts}}, threads); };
    const uvec3 maxThreads = uvec3(4, 2, 3) * profile::kGroupsPerAxis;
    for (const uvec3 threads :
         {uvec3(maxThreads.x + 1, 1, 1), uvec3(1, maxThreads.y + 1, 1), uvec3(1, 1, maxThreads.z + 1)})
        EXPECT_TRUE(failsWith([&] { dispatch(threads); }, "count.comp: 65536 workgroups on an axis"));
    EXPECT_TRUE(failsWith([&] { dispatch({UINT32_MAX, 1, 1}); }, "workgroups on an axis"));
    dispatch({maxThreads.x, 1, 1});
    EXPECT_EQ(readWords(counts).front(), maxThreads.x);
}

TEST_P(Profile, LimitsTheSidesOfTextures) {
    const auto create = [&](uvec2 size, uint32_t depth) {
        return device.createTexture({.name = "long", .size = size, .depth = depth});
    };
    EXPECT_TRUE(create({profile::kTextureSide, 1}, 0));
    EXPECT_TRUE(create({1, 1}, profile::kVolumeSide));
    EXPECT_TRUE(failsWith([&] { create({1, profile::kTextureSide + 1}, 0); }, "long: a side of 16385 texels"));
    EXPECT_TRUE(failsWith([&] { create({1, 1}, profile::kVolumeSide + 1); }, "long: a side of 2049 texels"));
    EXPECT_TRUE(failsWith([&] { create({profile::kVolumeSide + 1, 1}, 1); }, "long: a side of 2049 texels"));
}

TEST_P(Profile, LimitsTheBytesOfABinding) {
    const Buffer huge = device.createBuffer({.name = "huge", .size = profile::kStorageBufferBytes + 4});
    EXPECT_TRUE(failsWith([&] { add(huge, 0, filledBuffer(1)); }, "huge: a shader cannot bind 134217732 bytes"));
}

TEST_P(Profile, RefusesToFilterFloatsAndLeavesTheDeviceUsable) {
    const Texture floats = upload(Format::Rgba32Float, {1, 1}, kRed);
    const Sampler linear = device.createSampler({});
    const Pipeline sampling = clipPipeline({.vertex = &spirv::facts_vert, .fragment = &spirv::facts_frag});
    const Texture colorTarget = target({1, 1});
    const Bindings bindings{{"source", floats, linear}};
    EXPECT_TRUE(failsWith([&] { cover({.colors = {&colorTarget}}, sampling, bindings); },
                          "upload: the portable profile cannot filter 32-bit channels"));
    cover({.colors = {&colorTarget}}, painter, {}, kGreen);
    EXPECT_EQ(device.read(colorTarget).at(0, 0), kGreen);
}

ON_EVERY_API(Profile);

} // namespace
} // namespace myriad::rhi
