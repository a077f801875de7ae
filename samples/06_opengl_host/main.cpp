// Lights the draws of a plain OpenGL engine. Myriad works in the engine's context, between its depth and colour passes.
#include "gl_engine.h"
#include "spirv.h"

#include <myriad/lighting/clipmap.h>
#include <myriad/lighting/host_depth.h>
#include <myriad/lighting/workload.h>
#include <myriad/voxel/shadow_grid.h>

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>

using namespace myriad;

void bind(const rhi::NativeBinding& native) {
    const GLuint unit = native.slot->binding;
    if (native.slot->kind == rhi::BindingKind::Sampled) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(native.texture.target, native.texture.texture.as<GLuint>());
        glBindSampler(unit, native.sampler.as<GLuint>());
        return;
    }
    const bool uniform = native.slot->kind == rhi::BindingKind::UniformBuffer;
    glBindBufferRange(uniform ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER, unit, native.buffer.as<GLuint>(), 0,
                      static_cast<GLsizeiptr>(native.bytes));
}

int main() try {
    const Scene scene = loadScene(PLAZA);
    const Camera& camera = scene.cameras[0];
    const dmat4 clipFromWorld =
        glm::perspectiveFovRH_NO<double>(glm::radians(camera.fovDegrees), kSize.x, kSize.y, 0.1, 100) *
        viewFromWorld(camera);

    const std::vector<rhi::ShaderSlot> slots = rhi::slotsOf(spirv::lit_frag);
    const GlEngine engine(trianglesOf(scene), spirv::lit_frag.glsl);

    rhi::Device device({.host = rhi::GlHost{eglGetProcAddress}});
    LightPool lights(device, {.capacity = 1000});
    Workload scattered(device, lights, scene, {.count = 1000});
    Clipmap clipmap(device, lights, {.scene = scene.bounds()});
    const ShadowGrid shadowGrid(device, scene);
    const ShadowInputs shadows{shadowGrid.getOccluders()};
    HostDepth hostDepth(device, lights, kGlDepth);
    const rhi::Texture depth = device.wrap(
        {.name = "depth", .format = rhi::Format::Depth32Float, .size = kSize, .source = rhi::Source::Render},
        {engine.depthTexture});
    device.handBack(); // Ends Myriad's turn. The engine makes no graphics call within one.

    for (const double seconds : {0.0, 0.5, 1.0}) {
        engine.drawDepth(clipFromWorld);

        scattered.move(seconds);
        const View view = hostDepth.convert(depth, clipFromWorld);
        clipmap.build(view, {.depth = &hostDepth.texture(), .shadows = &shadows});
        device.handBack();

        std::ranges::for_each(device.native(slots, clipmap.bindings() + hostDepth.bindings()), bind);
        engine.drawLit(clipFromWorld);
    }
    savePicture("opengl_host", GlEngine::readPicture());
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
