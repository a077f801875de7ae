// Moves every light in every frame with a compute shader of your own. The CPU never learns where they are.
#include "spirv.h"

#include <myriad/core/image_file.h>
#include <myriad/render/renderer.h>
#include <myriad/scene/load.h>

using namespace myriad;

/// The push constants of spiral.comp.
struct Spiral {
    LightId first;
    uint32_t count;
    float range;
    float seconds;
};

int main() {
    constexpr uint32_t kCount = 600;
    constexpr float kRange = 1.8F;

    const Scene scene = loadScene(PLAZA);
    rhi::Device device;
    const GpuScene gpuScene(device, scene);

    LightPool lights(device, {.capacity = kCount});
    const LightId first = lights.reserve(kCount, kRange);
    const rhi::Pipeline spiral = device.createPipeline({.compute = &spirv::spiral_comp});

    ClipmapAssignment assignment(device, lights, {.scene = scene.bounds()});
    Renderer renderer(device, gpuScene, assignment, {.size = {480, 270}});

    for (int frame = 0; frame < 3; ++frame) {
        const float seconds = static_cast<float>(frame) / 2;
        lights.flush(); // The CPU's own changes come first.
        device.commands().dispatch(spiral, lights.bindings(), kCount, Spiral{first, kCount, kRange, seconds});
        renderer.render({.camera = scene.cameras[0]});
        writeImage(fmt::format("spiral_{}.png", frame), renderer.readDisplay());
    }
}
