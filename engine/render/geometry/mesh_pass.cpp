#include <myriad/render/geometry/mesh_pass.h>

#include "spirv.h"

#include <myriad/lighting/clipmap_layout.h>

#include <algorithm>

namespace myriad {

using rhi::DepthTest;

MeshPass::MeshPass(rhi::Device& device, const GpuScene& scene, const DrawList& list, const LightAssignment& assignment,
                   const RendererDesc& desc, const Targets& targets, const Occluders& occluders)
    : device_(device), scene_(scene), list_(list), firstPassKind_(targets.kind), firstPass_(createFirstPass(targets)) {
    const auto createMarking = [&](const rhi::Shader* shader, DepthTest test) {
        return shader ? device.createPipeline(
                            completeDesc({.vertex = &spirv::mark_vert, .fragment = shader, .depthTest = test}))
                      : rhi::Pipeline();
    };
    const AssignmentShaders shaders = assignment.shaders();
    const bool isMultisampled = desc.samples > 1;
    // A multisampled edge takes the shadow mask of a nearby pixel in its cell. In a small image, cells are too few
    // pixels wide for that.
    const bool lacksMasks = isMultisampled && desc.size.y < kMinRowsForCells / 2;
    const auto describeForward = [&](bool isBlended) {
        const bool tracesRays = isBlended || lacksMasks || !shaders.samplesSurfaces();
        rhi::PipelineDesc pipeline{.vertex = &spirv::forward_vert,
                                   .fragment = shaders.forward[tracesRays ? occluders.variant : kNoShadows],
                                   .constants = {{"kShow", static_cast<uint32_t>(desc.show)},
                                                 {"kMarkedByDrawing", isBlended || isMultisampled},
                                                 {"kBlended", isBlended}},
                                   .depthTest = isBlended ? DepthTest::InFront : DepthTest::Equal,
                                   .blend = isBlended ? rhi::Blend::Over : rhi::Blend::Off};
        if (tracesRays)
            pipeline.constants.insert(pipeline.constants.end(), occluders.constants.begin(), occluders.constants.end());
        return completeDesc(pipeline);
    };

    if (!desc.deferred) {
        opaque_ = createMaterialPipelines(describeForward(false));
        opaque_.alphaTested = device.createPipeline(describeForward(false));
    }
    if (isMultisampled) {
        markOpaque_ = createMarking(assignment.markShader(), DepthTest::Equal);
        sampleOpaque_ = createMarking(shaders.sample, DepthTest::Equal);
    }
    if (desc.show == Show::Color && scene.getFeatures().hasTransparency) {
        markTransparent_ = createMarking(assignment.markShader(), DepthTest::InFront);
        sampleTransparent_ = createMarking(shaders.sample, DepthTest::InFront);
        transmittance_ = device.createPipeline(completeDesc({.vertex = &spirv::forward_vert,
                                                             .fragment = &spirv::transmittance_frag,
                                                             .depthTest = DepthTest::InFront,
                                                             .blend = rhi::Blend::Multiply}));
        transparent_ = device.createPipeline(describeForward(true));
    }
    for (const DrawList::Draw& draw : list.getOpaqueDraws()) {
        device.prepare(firstPass_.choose(draw), targets.first, draw.geometry.assembly);
        if (!desc.deferred)
            device.prepare(opaque_.choose(draw), targets.color, draw.geometry.assembly);
    }
}

void MeshPass::drawFirstPass(const rhi::Bindings& bindings) {
    if (firstPassKind_ == FirstPass::GBuffer)
        return drawByMaterial(firstPass_, list_.getOpaqueDraws(), bindings);
    const Draws draws = list_.getDepthDraws();
    const auto firstAlphaTested = std::ranges::find(draws, true, &DrawList::Draw::isAlphaTested);
    drawBatch(firstPass_.plain, {draws.begin(), firstAlphaTested}, bindings);
    drawByMaterial(firstPass_, {firstAlphaTested, draws.end()}, bindings);
}

void MeshPass::drawBlendedDepth(const rhi::Bindings& bindings) {
    drawByMaterial(firstPass_, list_.getBlendedDepthDraws(), bindings);
}

void MeshPass::drawMarks(const rhi::Bindings& bindings) {
    if (markOpaque_)
        drawBatch(markOpaque_, list_.getDepthDraws(), bindings);
    drawBatch(markTransparent_, list_.getTransparentDraws(), bindings);
}

void MeshPass::drawSamples(const rhi::Bindings& bindings) {
    if (sampleOpaque_)
        drawBatch(sampleOpaque_, list_.getDepthDraws(), bindings);
    drawBatch(sampleTransparent_, list_.getTransparentDraws(), bindings);
}

void MeshPass::drawOpaque(const rhi::Bindings& bindings) {
    drawByMaterial(opaque_, list_.getOpaqueDraws(), bindings);
}

void MeshPass::drawTransparent(const rhi::Bindings& bindings) {
    for (const DrawList::Draw& draw : list_.getTransparentDraws()) {
        const DrawMaterial& material = scene_.getMaterials().getDrawMaterial(draw.material);
        rhi::Bindings all = bindings;
        all.add(material.maps);
        gpu::MaterialInfo factors = material.factors;
        factors.attenuation = glm::pow(factors.attenuation, vec3(material.opticalDepth * draw.scale));
        if (factors.transmission > 0)
            device_.commands().draw(transmittance_, all, draw.geometry, factors);
        device_.commands().draw(transparent_, all, draw.geometry, factors);
    }
}

const rhi::Pipeline& MeshPass::MaterialPipelines::choose(const DrawList::Draw& draw) const {
    if (draw.isAlphaTested)
        return alphaTested;
    return draw.material == kMixedMaterials && mixed ? mixed : plain;
}

rhi::PipelineDesc MeshPass::completeDesc(rhi::PipelineDesc desc) const {
    if (desc.vertex == &spirv::forward_vert || desc.vertex == &spirv::masked_vert)
        desc.constants.push_back({"kExtended", scene_.getFeatures().isExtended()});
    return DrawList::addVertexStream(std::move(desc));
}

MeshPass::MaterialPipelines MeshPass::createMaterialPipelines(rhi::PipelineDesc desc) const {
    MaterialPipelines pipelines{.plain = device_.createPipeline(desc)};
    desc.constants.push_back({"kMixesMaterials", 1});
    if (mixesMaterials(list_))
        pipelines.mixed = device_.createPipeline(desc);
    return pipelines;
}

MeshPass::MaterialPipelines MeshPass::createFirstPass(const Targets& targets) const {
    const auto describe = [&](const rhi::Shader* vertex, const rhi::Shader* fragment) {
        return completeDesc({.vertex = vertex, .fragment = fragment, .depthTest = DepthTest::Nearer});
    };
    const size_t variant = targets.kind == FirstPass::Visibility ? 1 : 0;
    rhi::PipelineDesc alphaTested = describe(&spirv::masked_vert, spirv::masked_frag[variant]);
    MaterialPipelines pipelines;
    if (targets.kind == FirstPass::GBuffer) {
        alphaTested = describe(&spirv::forward_vert, spirv::gbuffer_frag[targets.first.colors[1] ? 1 : 0]);
        pipelines = createMaterialPipelines(alphaTested);
        alphaTested.constants.push_back({"kAlphaTested", 1});
    } else {
        pipelines.plain = device_.createPipeline(
            describe(spirv::depth_vert[variant], variant == 1 ? &spirv::visibility_frag : nullptr));
    }
    if (scene_.getFeatures().hasAlphaTest)
        pipelines.alphaTested = device_.createPipeline(alphaTested);
    return pipelines;
}

void MeshPass::drawBatch(const rhi::Pipeline& pipeline, Draws draws, const rhi::Bindings& bindings, rhi::Bytes push) {
    batch_.resize(draws.size());
    std::ranges::transform(draws, batch_.begin(), &DrawList::Draw::geometry);
    if (!batch_.empty())
        device_.commands().draw(pipeline, bindings, batch_, push);
}

void MeshPass::drawByMaterial(const MaterialPipelines& pipelines, Draws draws, const rhi::Bindings& shared) {
    rhi::Bindings bindings;
    for (auto first = draws.begin(); first != draws.end();) {
        const auto end = std::find_if(first, draws.end(),
                                      [&](const DrawList::Draw& draw) { return draw.material != first->material; });
        // Mixed materials sample no map, so any will do for the bindings.
        const uint32_t material = first->material == kMixedMaterials ? 0 : first->material;
        bindings.clear();
        bindings.add(shared.all());
        bindings.add(scene_.getMaterials().getDrawMaterial(material).maps);
        drawBatch(pipelines.choose(*first), {first, end}, bindings, list_.getFactors(material));
        first = end;
    }
}

bool mixesMaterials(const DrawList& list) {
    const std::span<const DrawList::Draw> draws = list.getOpaqueDraws();
    return std::ranges::find(draws, kMixedMaterials, &DrawList::Draw::material) != draws.end();
}

} // namespace myriad
