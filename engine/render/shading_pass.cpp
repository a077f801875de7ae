#include <myriad/render/shading_pass.h>

#include <myriad/rhi/bands.h>

namespace myriad {

ShadingPass::ShadingPass(rhi::Device& device, const LightAssignment& assignment, const RendererDesc& desc)
    : device_(device), kernels_(assignment.shaders().compute), tracesShadows_(!assignment.shaders().samplesSurfaces()),
      desc_(desc), color_(createFloatImage(device, "shaded", desc.size)) {
    MYRIAD_ASSERT(!kernels_.empty(), "this light assignment supports only forward+");
}

const rhi::Texture& ShadingPass::run(const Inputs& inputs, const rhi::Bindings& bindings, float backdrop) {
    constexpr uint32_t kPixelsPerShortSubmission = 1U << 18U;
    rhi::PipelineDesc desc{.compute = kernels_[tracesShadows_ ? inputs.occluders.variant : kNoShadows],
                           .constants = {{"kShow", static_cast<uint32_t>(desc_.show)},
                                         {"kHasExtras", inputs.gBuffer.hasExtras},
                                         {"kHasBounces", inputs.indirectDiffuse != nullptr},
                                         {"kTileLights", desc_.tileLights}}};
    const rhi::Texture& indirectDiffuse = inputs.indirectDiffuse ? *inputs.indirectDiffuse : inputs.gBuffer.depth;
    rhi::Bindings all =
        bindings + inputs.gBuffer.bindings() + rhi::Bindings{{"indirectDiffuse", indirectDiffuse}, {"shaded", color_}};
    if (tracesShadows_) {
        desc.constants.insert(desc.constants.end(), inputs.occluders.constants.begin(),
                              inputs.occluders.constants.end());
        all.add(inputs.occluders.bindings.all());
    }
    const rhi::Pipeline kernel = device_.createPipeline(desc);
    const uvec2 size = color_.desc().size;
    const auto shadeRows = [&](uint32_t firstRow, uint32_t rowCount) {
        device_.commands().dispatch(kernel, all, {size.x, rowCount, 1},
                                    gpu::ShadePass{firstRow, firstRow + rowCount, backdrop});
    };
    rhi::recordInBands(device_, size, shadeRows, kPixelsPerShortSubmission);
    return color_;
}

} // namespace myriad
