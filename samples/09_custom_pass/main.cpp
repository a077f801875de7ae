// Adds a pass of your own to the frame: distance fog, which reads the depth target and blends into the HDR color
// target.
#include "spirv.h"

#include <myriad/core/image_file.h>
#include <myriad/render/render_view.h>
#include <myriad/scene/load.h>

using namespace myriad;

int main() {
    const Scene plaza = loadScene(PLAZA);
    rhi::Device device;
    RenderScene scene(device, plaza);
    scene.setEnvironment({.radiance = {0.2, 0.3, 0.5}});

    const vec3 fogRadiance(0.5, 0.45, 0.4);
    const float extinctionPerMetre = 0.05F;
    const rhi::Pipeline fog = device.createPipeline(
        {.vertex = &spirv::fullscreen_vert, .fragment = &spirv::fog_frag, .blend = rhi::Blend::Over});
    const rhi::Buffer camera = device.createBuffer({.name = "camera", .size = sizeof(gpu::View)});

    const auto drawFog = [&](const FrameTargets& targets) {
        rhi::Commands& commands = device.commands();
        commands.write(camera, targets.view.forShaders(scene.getLights().origin()));
        commands.beginPass({.colors = {&targets.color}});
        // The color target holds radiance times the exposure.
        commands.draw(fog, {{"Camera", camera}, {"depthTarget", targets.depth}}, rhi::Geometry{.count = 3},
                      vec4(fogRadiance * targets.exposure, extinctionPerMetre));
        commands.endPass();
    };

    RenderView view(scene, {.size = {480, 270}, .customPasses = drawFog});
    view.render({.camera = plaza.cameras.at(0)});
    writeImage("fog.png", view.readDisplay());
    writeImage("fog.pfm", view.readLinear());
}
