// Uses the clustered lights without the Renderer: draw depth, build the lists, and shade with a shader of your own.
#include "../common/plaza.h"
#include "spirv.h"

#include <myriad/lighting/clipmap.h>
#include <myriad/lighting/workload.h>

using namespace myriad;

int main() {
    const Scene scene = loadScene(PLAZA);
    rhi::Device device;
    rhi::Commands& commands = device.commands();

    LightPool lights(device, {.capacity = 1000});
    const Workload scattered(device, lights, scene, {.count = 1000});
    Clipmap clipmap(device, lights, {.scene = scene.bounds()});

    const std::vector<PlainVertex> triangles = trianglesOf(scene);
    const rhi::Buffer vertices = device.createBuffer("vertices", triangles);
    const rhi::Geometry geometry{.streams = {&vertices}, .count = static_cast<uint32_t>(triangles.size())};

    rhi::PipelineDesc desc{.vertex = &spirv::chalk_vert,
                           .attributes = {{.offset = offsetof(PlainVertex, position)},
                                          {.offset = offsetof(PlainVertex, normal)},
                                          {.offset = offsetof(PlainVertex, material)}},
                           .strides = {sizeof(PlainVertex)},
                           .depthTest = rhi::DepthTest::Nearer};
    const rhi::Pipeline drawDepth = device.createPipeline(desc);
    desc.fragment = &spirv::chalk_frag;
    desc.depthTest = rhi::DepthTest::Equal;
    const rhi::Pipeline drawChalk = device.createPipeline(desc);

    const rhi::Texture depth = device.createTexture(
        {.name = "depth", .format = rhi::Format::Depth32Float, .size = kSize, .source = rhi::Source::Render});
    const rhi::Texture color = device.createTexture(
        {.name = "color", .format = rhi::Format::Rgba16Float, .size = kSize, .source = rhi::Source::Render});

    const View view(scene.cameras[0], kSize, scene.bounds());
    const rhi::Buffer camera = device.createBuffer("camera", view.forShaders(lights.origin()));
    const rhi::Bindings frame{{"Camera", camera}};

    commands.beginPass({.depth = &depth, .clearDepth = true});
    commands.draw(drawDepth, frame, geometry);
    commands.endPass();

    clipmap.build(view, {.depth = &depth});

    commands.beginPass({.colors = {&color}, .depth = &depth, .clearColor = vec4(0)});
    commands.draw(drawChalk, frame + clipmap.bindings(), geometry);
    commands.endPass();

    savePicture("own_pass", device.read(color));
}
