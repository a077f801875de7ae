// Drivers accept more than the language allows, so the reference compiler reads what each shader becomes.
#include "support/files.h"

#include <myriad/core/file.h>
#include <myriad/rhi/gl/translate.h>

#include <map>
#include <sstream>

namespace myriad::rhi {
namespace {

/// The SPIR-V that the build has embedded in the engine, by its file's name.
std::map<std::string, std::vector<uint32_t>> findBuiltShaders() {
    std::map<std::string, std::vector<uint32_t>> shaders;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(MYRIAD_ENGINE_BUILD)) {
        if (entry.path().extension() != ".inc")
            continue;
        const std::string text = readFile(entry.path());
        for (size_t at = text.find("0x"); at != std::string::npos; at = text.find("0x", at + 1))
            shaders[entry.path().stem()].push_back(std::strtoul(&text[at], nullptr, 16));
    }
    return shaders;
}

TEST(GeneratedGlsl, IsValidForTheProfilesVersions) {
    const auto shaders = findBuiltShaders();
    ASSERT_GT(shaders.size(), 30);
    const Shader anyVertex{"sky.vert", shaders.at("sky.vert")};
    for (const gl::Dialect dialect : {gl::Dialect{.es = true, .version = 310}, {.version = 430, .clipControl = true}}) {
        const test::TemporaryDirectory directory;
        for (const auto& [name, words] : shaders) {
            const Shader shader{name, words};
            PipelineDesc desc{.vertex = name.ends_with(".frag") ? &anyVertex : nullptr};
            (desc.vertex ? desc.fragment : name.ends_with(".vert") ? desc.vertex : desc.compute) = &shader;
            const Program program(desc);
            writeFile(directory / name, gl::translate(program, program.modules.back(), dialect));
        }
        EXPECT_EQ(std::system(fmt::format("'{}' --quiet '{}'/*", MYRIAD_GLSLANG, directory.path().string()).c_str()), 0)
            << "GLSL " << dialect.version;
    }
}

} // namespace
} // namespace myriad::rhi
