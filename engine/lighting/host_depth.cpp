#include <myriad/lighting/host_depth.h>

#include "spirv.h"

namespace myriad {
namespace {

dmat4 computeClipFromHostClip(const DepthConvention& convention) {
    const dvec4 w(0, 0, 0, 1);
    const dvec4 stored = convention.fromMinusOne ? dvec4(0, 0, 0.5, 0.5) : dvec4(0, 0, 1, 0);
    return glm::transpose(dmat4(dvec4(1, 0, 0, 0), dvec4(0, convention.flipped ? -1 : 1, 0, 0),
                                convention.reversed ? stored : w - stored, w));
}

} // namespace

HostDepth::HostDepth(rhi::Device& device, const LightPool& lights, const DepthConvention& convention)
    : device_(device), origin_(lights.origin()), convention_(convention),
      convert_(device.createPipeline({.compute = &spirv::convert_depth_comp})),
      view_(device.createBuffer({.name = "host's view", .size = sizeof(gpu::View)})) {}

View HostDepth::convert(const rhi::Texture& depth, const dmat4& clipFromWorld) {
    const uvec2 size = depth.desc().size;
    MYRIAD_ASSERT(depth.desc().samples == 1, "{}: a multisampled depth buffer must be resolved first",
                  depth.desc().name);
    if (!converted_ || converted_.desc().size != size)
        converted_ = device_.createTexture(
            {.name = "host's depth", .format = rhi::Format::R32Float, .size = size, .source = rhi::Source::Compute});
    const View view(computeClipFromHostClip(convention_) * clipFromWorld, size);
    rhi::Commands& commands = device_.commands();
    commands.write(view_, view.forShaders(origin_));
    commands.dispatch(convert_, {{"source", depth}, {"converted", converted_}}, uvec3(size, 1),
                      uint32_t{convention_.reversed});
    return view;
}

} // namespace myriad
