// Renders a scene that has a camera, by default the built-in atrium, under 1,000 more lights.
#include <myriad/myriad.h>

using namespace myriad;

int main(int argc, char** argv) {
    const Scene scene = loadScene(argc > 1 ? argv[1] : "atrium");
    rhi::Device device;
    const GpuScene gpuScene(device, scene);

    LightPool lights(device, {.capacity = scene.lights.size() + 1000, .origin = originNear(scene.bounds())});
    for (const Light& light : scene.lights)
        lights.add(light);
    const Workload scattered(device, lights, scene, {.count = 1000});

    ClipmapAssignment assignment(device, lights, {.scene = scene.bounds()});
    Renderer renderer(device, gpuScene, assignment, {.size = {480, 270}});
    renderer.render({.camera = scene.cameras.at(0)});
    writeImage("scene.png", renderer.readDisplay());
}
