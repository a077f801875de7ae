// Mesa's real Intel drivers and shader compiler, over a stub of the GPU. Nothing executes.
#include "cli/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace myriad::test {
namespace {

struct Driver {
    std::string gpu, api;
};

struct ShaderStatistics {
    bool fragment;
    int width, instructions, spills;
};

/// Reads what INTEL_DEBUG prints. Vulkan gives its shaders no names there.
std::vector<ShaderStatistics> parseShaderStatistics(const std::string& log) {
    static const std::regex kStatistics(R"(^SIMD(\d+) shader: (\d+) instructions\..* (\d+):\d+ spills:fills)");
    std::vector<ShaderStatistics> shaders;
    std::istringstream lines(log);
    bool fragment = false;
    std::smatch match;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("Native code for"))
            fragment = line.find("fragment shader") != std::string::npos;
        else if (line.starts_with("SIMD") && std::regex_search(line, match, kStatistics))
            shaders.push_back({fragment, std::stoi(match[1]), std::stoi(match[2]), std::stoi(match[3])});
    }
    return shaders;
}

class Intel : public ProgramTest, public testing::WithParamInterface<Driver> {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(MYRIAD_INTEL_STUB))
            GTEST_SKIP() << "./run test builds " MYRIAD_INTEL_STUB;
    }

    // The loader splits its list at spaces, so the libraries are linked from the test's own directory.
    std::string createStubEnvironment() const {
        std::error_code linkedAlready;
        std::filesystem::create_symlink(MYRIAD_INTEL_IOCTLS, libraries_ / "ioctls.so", linkedAlready);
        std::filesystem::create_symlink(MYRIAD_INTEL_STUB, libraries_ / "stub.so", linkedAlready);
        return fmt::format(
            "LD_PRELOAD={0}/ioctls.so:{0}/stub.so INTEL_STUB_GPU_PLATFORM={1} MESA_SHADER_CACHE_DISABLE=true ",
            libraries_.path().string(), GetParam().gpu);
    }
    static std::string getDeviceArguments() { return "--validate --api " + GetParam().api; }

private:
    TemporaryDirectory libraries_;
};

TEST_P(Intel, CreatesEveryPipelineAndRecordsEveryCase) {
    const Outcome outcome =
        runProgram(MYRIAD_RECORD_CASES, fmt::format("'{}'", getDeviceArguments()), createStubEnvironment());
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_NE(outcome.out.find("Intel"), std::string::npos) << outcome.out;
}

TEST_P(Intel, CompilesTheFrameWithoutSpillsAndShadesInSimd16) {
    // Unbuffered, the listing takes longer to print than to compile.
    const Outcome outcome = run("render atrium --lights 10k -o frame.pfm " + getDeviceArguments(),
                                createStubEnvironment() + "INTEL_DEBUG=vs,fs,cs stdbuf -eL");
    ASSERT_EQ(outcome.status, 0) << outcome.err.substr(outcome.err.size() - std::min<size_t>(outcome.err.size(), 300));
    const std::vector<ShaderStatistics> shaders = parseShaderStatistics(outcome.err);
    EXPECT_GE(shaders.size(), 20);
    EXPECT_EQ(std::ranges::count_if(shaders, &ShaderStatistics::spills), 0);
    if (GetParam().gpu == "skl") {
        // No other fragment shader is a tenth as long.
        EXPECT_TRUE(std::ranges::any_of(shaders, [](const ShaderStatistics& shader) {
            return shader.fragment && shader.instructions > 1000 && shader.width == 16;
        }));
    }
}

TEST_P(Intel, CompilesTheShadowedFrameWithoutSpills) {
    const Outcome outcome =
        run("render atrium --lights 100 --shadows on --shadow-resolution 64 -o frame.pfm " + getDeviceArguments(),
            createStubEnvironment() + "INTEL_DEBUG=fs,cs stdbuf -eL");
    ASSERT_EQ(outcome.status, 0) << outcome.err.substr(outcome.err.size() - std::min<size_t>(outcome.err.size(), 300));
    const std::vector<ShaderStatistics> shaders = parseShaderStatistics(outcome.err);
    EXPECT_GE(shaders.size(), 20);
    EXPECT_EQ(std::ranges::count_if(shaders, &ShaderStatistics::spills), 0);
}

TEST_P(Intel, CompilesDefaultShadowsWithOnlyTheStackInScratchMemory) {
    // The compiler counts each store to the traversal stack as a spill.
    constexpr int kMaxStackStores = 8;
    const Outcome outcome =
        run("render atrium --lights 100 --shadows on --size 64x64 -o frame.pfm " + getDeviceArguments(),
            createStubEnvironment() + "INTEL_DEBUG=fs,cs stdbuf -eL");
    ASSERT_EQ(outcome.status, 0) << outcome.err.substr(outcome.err.size() - std::min<size_t>(outcome.err.size(), 300));
    const std::vector<ShaderStatistics> shaders = parseShaderStatistics(outcome.err);
    ASSERT_GE(shaders.size(), 20);
    EXPECT_LE(std::ranges::max(shaders, {}, &ShaderStatistics::spills).spills, kMaxStackStores);
}

std::vector<Driver> listDrivers() {
    std::vector<Driver> drivers{{"ivb", "vulkan"}, {"ivb", "gl"}};
    for (const char* gpu : {"hsw", "bdw", "skl", "tgl"})
        for (const char* api : {"vulkan", "gl", "gles"})
            drivers.push_back({gpu, api});
    return drivers;
}

std::string nameOf(const testing::TestParamInfo<Driver>& test) {
    return test.param.gpu + "_" + test.param.api;
}

INSTANTIATE_TEST_SUITE_P(, Intel, testing::ValuesIn(listDrivers()), nameOf);

// Nothing executes, so the frames take no time, and yet the drivers allocate as they would.
class BusyIntel : public Intel {};

TEST_P(BusyIntel, KeepsItsMemoryFlatOverTenThousandFrames) {
    const Outcome outcome = runProgram(
        MYRIAD_MANY_FRAMES, fmt::format("'--frames 10000 --size 200x120 --lights 16384 --api {}'", GetParam().api),
        createStubEnvironment());
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    std::istringstream lines(outcome.out);
    struct Bytes {
        size_t process, resources, driver;
    };
    std::array<Bytes, 5> rounds{};
    for (Bytes& round : rounds)
        ASSERT_TRUE(lines >> round.process >> round.resources >> round.driver) << outcome.out;
    // The first round compiles the shaders. Under GL the process grows by up to 1 MiB a round, and is flat after 32.
    EXPECT_LT(rounds[4].process, rounds[1].process + (4U << 20U)) << outcome.out;
    EXPECT_EQ(rounds[4].resources, rounds[0].resources) << outcome.out;
    EXPECT_GT(rounds[1].driver, 0);
    EXPECT_LT(rounds[4].driver, rounds[1].driver + (4U << 20U)) << outcome.out;
}

INSTANTIATE_TEST_SUITE_P(, BusyIntel,
                         testing::Values(Driver{"skl", "vulkan"}, Driver{"skl", "gl"}, Driver{"skl", "gles"}), nameOf);

// Xvfb, like a display forwarded over ssh, lacks the extension that Intel's Vulkan driver presents with.
class RemoteIntel : public Intel {};

TEST_P(RemoteIntel, TheViewerFallsBackToADeviceThatCanPresent) {
    const Outcome outcome = runProgram("xvfb-run",
                                       fmt::format("-a env {} '{}' view atrium --show albedo --size 32x32 --frames 1",
                                                   createStubEnvironment(), kProgram),
                                       "");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(
        std::regex_search(outcome.out, std::regex("on llvmpipe.*fallback from vulkan on Intel.*cannot present")))
        << outcome.out;
}

INSTANTIATE_TEST_SUITE_P(, RemoteIntel, testing::Values(Driver{"skl", "vulkan"}), nameOf);

class HungIntel : public Intel {};

TEST_P(HungIntel, ReportsDeviceLossAndWritesNoImage) {
    const Outcome outcome =
        run("render atrium --lights 100 --size 64x64 --frames 200 -o frame.png --api " + GetParam().api,
            createStubEnvironment() + "MYRIAD_HANG_AFTER=40");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("the GPU was lost or reset\n"), std::string::npos) << outcome.err;
    EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
}

INSTANTIATE_TEST_SUITE_P(, HungIntel,
                         testing::Values(Driver{"skl", "vulkan"}, Driver{"skl", "gl"}, Driver{"skl", "gles"}), nameOf);

} // namespace
} // namespace myriad::test
