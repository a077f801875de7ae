#include <myriad/lighting/surface_sampler.h>

#include "spirv.h"

#include <myriad/lighting/directional_lights.h>
#include <myriad/rhi/bands.h>
#include <myriad/shaders/lighting/clipmap/types.h>
#include <myriad/shaders/lighting/samples/types.h>

namespace myriad {

SurfaceSampler::SurfaceSampler(rhi::Device& device)
    : device_(device), collectSamples_(device.createPipeline({.compute = &spirv::collect_samples_comp})),
      resolveSamples_(device.createPipeline({.compute = &spirv::resolve_samples_comp})),
      selectLights_(device.createPipeline({.compute = &spirv::select_lights_comp})),
      info_(device.createBuffer({.name = "sampled surfaces", .size = sizeof(gpu::SurfaceInfo)})),
      noDepth_(device.createTexture({.name = "no depth", .format = rhi::Format::R32Float})),
      noNormals_(device.createTexture({.name = "no normals", .format = rhi::Format::R32Uint})) {
    createPixelTextures(uvec2(1));
}

void SurfaceSampler::prepare(const View& view, const dvec3& origin, const Marks& marks) {
    gpu::SurfaceInfo info{.view = view.forShaders(origin),
                          .pixelMetres = static_cast<float>(1 / view.pixelsPerMetre()),
                          .hasDepth = marks.depth != nullptr,
                          .hasNormals = marks.normals != nullptr};
    if (marks.shadows) {
        info.raySpace = marks.shadows->occluders.space.pack(origin);
        info.directionalCount = static_cast<uint32_t>(marks.shadows->directionalLights.size());
        info.directionalLights = packDirectionalLights(marks.shadows->directionalLights);
        if (marks.depth && pixelLists_.desc().size != view.size())
            createPixelTextures(view.size());
    }
    device_.commands().write(info_, info);
}

void SurfaceSampler::traceAggregates(const Occluders& occluders, const rhi::Bindings& scratch,
                                     const rhi::Buffer& dispatches) {
    device_.commands().dispatchIndirect(createTracePipeline(occluders.traceAggregates, occluders),
                                        scratch + occluders.bindings, dispatches,
                                        offsetof(gpu::DispatchArguments, treeNodes));
}

void SurfaceSampler::collectSamples(const Marks& marks, const rhi::Bindings& scratch, const rhi::Buffer& dispatches) {
    if (marks.depth)
        device_.commands().dispatchIndirect(collectSamples_, scratch + getSurfaceBindings(marks), dispatches,
                                            offsetof(gpu::DispatchArguments, sampleTiles));
    if (marks.drawSamples)
        marks.drawSamples(scratch);
}

void SurfaceSampler::selectLights(const Marks& marks, const rhi::Bindings& scratch, const rhi::Buffer& dispatches,
                                  uint32_t dispatchCount) {
    rhi::Commands& commands = device_.commands();
    for (uint32_t index = 0; index < dispatchCount; ++index) {
        if (dispatchCount > 1)
            device_.submit();
        commands.dispatchIndirect(resolveSamples_, scratch + getSurfaceBindings(marks), dispatches,
                                  offsetof(gpu::DispatchArguments, cells), index);
        if (marks.shadows) {
            const auto scope = commands.scope("sample rays");
            const Occluders& occluders = marks.shadows->occluders;
            commands.dispatchIndirect(createTracePipeline(occluders.traceSamples, occluders),
                                      scratch + occluders.bindings, dispatches,
                                      offsetof(gpu::DispatchArguments, sampleRays), index);
        }
    }
    // Selection reads the rays' results for a whole brick, whose cells can be in different dispatches.
    for (uint32_t index = 0; index < dispatchCount; ++index) {
        if (dispatchCount > 1)
            device_.submit();
        const auto scope = commands.scope("select");
        commands.dispatchIndirect(selectLights_, scratch, dispatches, offsetof(gpu::DispatchArguments, cells), index);
    }
}

void SurfaceSampler::tracePixels(const Marks& marks, const rhi::Bindings& scratch) {
    constexpr uint32_t kPixelsPerShortSubmission = 1U << 18U;
    const Occluders& occluders = marks.shadows->occluders;
    const rhi::Pipeline kernel = createTracePipeline(occluders.tracePixels, occluders);
    const rhi::Bindings bindings = scratch + getSurfaceBindings(marks) + occluders.bindings;
    const uvec2 size = pixelLists_.desc().size;
    const auto traceRows = [&](uint32_t firstRow, uint32_t rowCount) {
        const uvec3 threadCounts(size.x * gpu::kRayTileSide, divideRoundingUp(rowCount, gpu::kRayTileSide), 1);
        device_.commands().dispatch(kernel, bindings, threadCounts, uvec2(firstRow, firstRow + rowCount));
    };
    rhi::recordInBands(device_, size, traceRows, kPixelsPerShortSubmission);
}

rhi::Bindings SurfaceSampler::getBindings() const {
    return {{"SampledSurfaces", info_}, {"pixelLists", pixelLists_}, {"pixelShadows", pixelShadows_}};
}

void SurfaceSampler::createPixelTextures(uvec2 size) {
    rhi::TextureDesc desc{
        .name = "pixel lists", .format = rhi::Format::R32Uint, .size = size, .source = rhi::Source::Compute};
    pixelLists_ = device_.createTexture(desc);
    desc.name = "pixel shadows";
    pixelShadows_ = device_.createTexture(desc);
}

rhi::Bindings SurfaceSampler::getSurfaceBindings(const Marks& marks) const {
    return {{"markedDepth", marks.depth ? *marks.depth : noDepth_},
            {"markedNormals", marks.normals ? *marks.normals : noNormals_}};
}

rhi::Pipeline SurfaceSampler::createTracePipeline(const rhi::Shader* kernel, const Occluders& occluders) {
    return device_.createPipeline({.compute = kernel, .constants = occluders.constants});
}

} // namespace myriad
