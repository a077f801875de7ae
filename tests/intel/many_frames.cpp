// many_frames OPTIONS: renders --frames in like rounds of 2,000, with changing scenes and renderers, sizes up to --size
// and light counts up to --lights. It prints a line for each round: the process's peak memory, and at the round's end
// the size of the device's resources and the GPU memory that the driver holds. It needs ioctls.cpp preloaded.
#include "command_line/command_line.h"
#include "parity/inputs.h"
#include "setup/view_context.h"

#include <myriad/platform/process.h>

#include <dlfcn.h>

namespace myriad {
namespace {

constexpr uint32_t kScenesPerRound = 8;
constexpr uint32_t kSettingsPerScene = 10;
constexpr uint32_t kFramesPerSetting = 25;

void renderRound(rhi::Device& device, std::span<const Scene> scenes, app::Options options) {
    constexpr std::array kMethods{RendererKind::Forward, RendererKind::Deferred};
    const dvec2 largest = options.imageSize();
    const double maxLog2LightCount = std::log2(options.lights.value());
    parity::Rng rng(1);
    for (uint32_t sceneIndex = 0; sceneIndex < kScenesPerRound; ++sceneIndex) {
        app::SceneContext sceneContext(device, scenes[sceneIndex % scenes.size()], options);
        for (uint32_t setting = 0; setting < kSettingsPerScene; ++setting) {
            options.method = kMethods[setting % kMethods.size()];
            options.size = uvec2(rng.between(1, largest.x), rng.between(1, largest.y));
            options.lights = static_cast<uint32_t>(std::exp2(rng.between(0, maxLog2LightCount)));
            app::ViewContext(sceneContext, options).renderFrames(kFramesPerSetting);
        }
    }
    device.finish();
}

} // namespace
} // namespace myriad

int main(int, char** argv) try {
    using namespace myriad;
    const app::Options options = app::parseRenderOptions(argv[1]);
    const auto getAllocatedGpuBytes = reinterpret_cast<size_t (*)()>(dlsym(RTLD_DEFAULT, "getAllocatedGpuBytes"));
    if (!getAllocatedGpuBytes)
        throw Error("the library of ioctls.cpp is not preloaded");
    rhi::Device device(options.device);
    std::array<Scene, 2> scenes{parity::createShowroom()};
    parity::addQuad(scenes[1], {-4, 0, 4}, {8, 0, 0}, {0, 0, -8});
    for (uint32_t frameCount = 0; frameCount < options.frames.value();
         frameCount += kScenesPerRound * kSettingsPerScene * kFramesPerSetting) {
        renderRound(device, scenes, options);
        fmt::print("{} {} {}\n", platform::takePeakMemory(), device.memoryBytes(), getAllocatedGpuBytes());
    }
    return 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
