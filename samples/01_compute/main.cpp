// Runs a compute shader on whichever of Vulkan, OpenGL and OpenGL ES this machine has.
#include "spirv.h"

#include <myriad/rhi/device.h>

#include <algorithm>

using namespace myriad;

int main() {
    constexpr uint32_t kFirst = 1;
    constexpr uint32_t kCount = 100'000;

    rhi::Device device;
    const rhi::Pipeline collatz = device.createPipeline({.compute = &spirv::collatz_comp});
    const rhi::Buffer results = device.createBuffer({.name = "steps", .size = kCount * sizeof(uint32_t)});

    // A buffer is bound by its block's name. The last argument fills the push constants.
    device.commands().dispatch(collatz, {{"Steps", results}}, kCount, kFirst);
    const std::vector<uint32_t> steps = device.read<uint32_t>(results, kCount);

    const auto longest = std::ranges::max_element(steps);
    fmt::print("{} takes {} steps, says {}\n", kFirst + (longest - steps.begin()), *longest, device.info().name);
}
