#include <myriad/render/voxel_renderer.h>

#include "spirv.h"

#include <algorithm>

namespace myriad {
namespace {

bool hasEmissiveMaterial(const Palette& palette) {
    return std::ranges::any_of(palette, [](const VoxelMaterial& material) { return material.emission > 0; });
}

} // namespace

VoxelRenderer::VoxelRenderer(rhi::Device& device, GpuVoxels& voxels, LightAssignment& assignment,
                             const RendererDesc& desc)
    : BasicRenderer(device, desc), voxels_(voxels), assignment_(assignment),
      gBuffer_(device, desc.size, rhi::Source::Compute, rhi::Source::Compute,
               hasEmissiveMaterial(voxels.grid().palette)),
      shadingPass_(device, assignment, desc_) {
    if (desc.bounces > 0 && desc.show == Show::Color)
        indirectDiffuse_.emplace(device, voxels, assignment.lights(), desc);
}

void VoxelRenderer::render(const Shot& shot) {
    const VoxelGrid& grid = voxels_.grid();
    const dvec3& origin = assignment_.lights().origin();
    const View view = createView(shot, grid.bounds());
    const rhi::Bindings frame = beginFrame(shot, view, origin, directionalLights, {grid.origin, grid.voxelSize});
    drawGBuffer(view, frame);
    assignLights(view, shot.keepsAssignment && hasAssigned_);
    endFrame(shot, shade(shot, view, frame), grid.bounds());
}

void VoxelRenderer::drawGBuffer(const View& view, const rhi::Bindings& frame) {
    const auto scope = device_.commands().scope("depth");
    if (!gBuffer_.hasExtras && hasEmissiveMaterial(voxels_.grid().palette))
        gBuffer_ = GBuffer(device_, desc_.size, rhi::Source::Compute, rhi::Source::Compute, true);
    const rhi::Texture& hits = voxels_.tracer().cast(view);
    rhi::PipelineDesc desc{
        .compute = &spirv::resolve_hits_comp,
        .constants = {{"kShow", static_cast<uint32_t>(desc_.show)}, {"kHasExtras", gBuffer_.hasExtras}}};
    voxels_.addConstants(desc.constants);
    device_.commands().dispatch(device_.createPipeline(desc),
                                frame + voxels_.bindings() +
                                    rhi::Bindings{{"hits", hits},
                                                  {"depthImage", gBuffer_.depth},
                                                  {"surfaceImage", gBuffer_.surfaces},
                                                  {"extrasImage", gBuffer_.extras},
                                                  {"shaded", shadingPass_.getColorTarget()}},
                                uvec3(desc_.size, 1));
}

void VoxelRenderer::assignLights(const View& view, bool reusesLists) {
    const auto scope = device_.commands().scope("assign");
    Marks marks{.depth = &gBuffer_.depth, .normals = &gBuffer_.surfaces};
    std::optional<ShadowInputs> shadows;
    if (desc_.show == Show::Color)
        marks.shadows =
            &shadows.emplace(ShadowInputs{voxels_.tracer().getOccluders(), directionalLights, desc_.shadowRays});
    if (reusesLists)
        assignment_.reuse(view, marks);
    else
        assignment_.assign(view, marks);
    hasAssigned_ = true;
}

const rhi::Texture& VoxelRenderer::shade(const Shot& shot, const View& view, const rhi::Bindings& frame) {
    const auto scope = device_.commands().scope("shade");
    if (desc_.show == Show::Steps || desc_.show == Show::Voxel)
        return shadingPass_.getColorTarget();
    const Occluders occluders = desc_.show == Show::Color ? voxels_.tracer().getOccluders() : Occluders();
    ShadingPass::Inputs inputs{gBuffer_, occluders};
    if (indirectDiffuse_) {
        const auto lighting = std::tie(shot.environment, shot.environmentMap, directionalLights);
        inputs.indirectDiffuse =
            &indirectDiffuse_->trace(shot, view, frame + gBuffer_.bindings(), lighting != lastLighting_);
        lastLighting_ = lighting;
    }
    return sumBatches(
        shot, assignment_, [&](const rhi::Bindings& lights, float backdrop) -> auto& {
            return shadingPass_.run(inputs, frame + lights, backdrop);
        });
}

} // namespace myriad
