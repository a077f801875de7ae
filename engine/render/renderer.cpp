#include <myriad/render/renderer.h>

#include "spirv.h"

#include <myriad/render/bracketing.h>
#include <myriad/rhi/bands.h>

namespace myriad {
namespace {

rhi::Texture createTarget(rhi::Device& device, const char* name, rhi::Format format, const RendererDesc& desc) {
    return device.createTexture(
        {.name = name, .format = format, .size = desc.size, .source = rhi::Source::Render, .samples = desc.samples});
}

/// Returns how many pixels a pass that shades fragments may cover in one short submission.
uint32_t getPixelsPerSubmission(const RendererDesc& desc) {
    return desc.shadows ? 1U << 18U : 1U << 20U;
}

/// A visibility buffer trades the rasterizer's work for about 20 fetches per pixel, which only a large GPU has to
/// spare.
bool usesVisibilityBuffer(const rhi::DeviceInfo& device, const RendererDesc& desc) {
    return desc.deferred && desc.usesVisibilityBuffer.value_or(device.kind == rhi::DeviceKind::Discrete);
}

} // namespace

Renderer::Renderer(rhi::Device& device, const GpuScene& scene, LightAssignment& assignment, const RendererDesc& desc)
    : BasicRenderer(device, desc), scene_(scene), assignment_(assignment),
      list_(device, scene,
            {desc.culling, desc.show == Show::Color, usesVisibilityBuffer(device.info(), desc),
             desc.deferred && !usesVisibilityBuffer(device.info(), desc)}) {
    if (desc.show >= Show::Steps)
        throw Error("Show::Steps and Show::Voxel need the voxel renderer");
    if (desc.deferred && desc_.samples > 1)
        throw Error("deferred shading has no MSAA, but the sample count is {}", desc_.samples);
    MYRIAD_ASSERT(scene.getMaterials().hasTextures(), "call GpuScene::uploadTextures first");
    if (desc.deferred) {
        shadingPass_.emplace(device, assignment, desc_);
        if (usesVisibilityBuffer(device.info(), desc))
            materialResolve_.emplace(device, scene, list_, desc.size);
        background_ = device.createPipeline({.vertex = &spirv::sky_vert, .fragment = &spirv::copy_frag});
    } else {
        depth_ = createTarget(device, "depth", rhi::Format::Depth32Float, desc_);
        background_ = device.createPipeline(
            {.vertex = &spirv::sky_vert, .fragment = &spirv::sky_frag, .depthTest = rhi::DepthTest::Equal});
    }
    hasCentreDepth_ = desc_.samples > 1 && (desc.exposesDepth || assignment.shaders().samplesSurfaces());
    centreDepth_ = device.createTexture({.name = "centre depth",
                                         .format = rhi::Format::Depth32Float,
                                         .size = hasCentreDepth_ ? desc.size : uvec2(1),
                                         .source = rhi::Source::Render});
    configure(followScene());
}

void Renderer::render(const Shot& shot) {
    configure(followScene());
    const View view = createView(shot, scene_.bounds());
    const rhi::Bindings frame = beginFrame(shot, view, assignment_.lights().origin(), scene_.directionalLights(),
                                           occluders_.space, scene_.uploadInstances(view.eye())) +
                                rhi::Bindings{{"centreDepth", centreDepth_}};
    const rhi::Bindings all = addSceneData(frame);
    drawFirstPass(view, all);
    assignLights(view, all, shot.keepsAssignment && hasAssigned_);
    endFrame(shot, shade(shot, all), scene_.bounds());
    lastFrame_.reset();
    if (!shot.beforeToneMap) // Shading again would lose what that has drawn.
        lastFrame_ = {frame, shot.backdrop, scene_.getVersion()};
}

Image Renderer::readLinear() {
    // After an edit of the scene, the frame's draws are gone.
    const bool canShadeAgain =
        lastFrame_ && lastFrame_->sceneVersion == scene_.getVersion() && configuration_ == followScene();
    if (hasHalfTarget_ && canShadeAgain && !mergedImage_) {
        const auto shadeAgain = [&](float exposure) {
            setExposure(exposure);
            return readUnexposed(shade({.backdrop = lastFrame_->backdrop}, addSceneData(lastFrame_->bindings)));
        };
        mergedImage_ = mergeExposures(readTarget(), frame_.exposure, meshPass_->hasTransparentDraws(), shadeAgain);
    }
    return readTarget();
}

ClusterStats Renderer::measure() {
    if (desc_.samples == 1 || hasCentreDepth_)
        return assignment_.measure(getDepth());
    Film resolver(device_, desc_.size); // The resolve target of `film_` holds the frame's color.
    return assignment_.measure(resolver.resolve(depth_, 1));
}

size_t Renderer::countDrawnPrimitives() {
    // readLinear may draw this selection again, for forward+.
    list_.getCuller().selectUnsorted();
    return list_.readPrimitiveCount();
}

Renderer::Configuration Renderer::followScene() {
    list_.followScene();
    if (desc_.shadows) {
        occluders_ = desc_.shadows->getOccluders();
        occluders_.constants.push_back(
            {"kLodPixels", scene_.getMeshlets().hasSimplifiedMeshes()
                               ? static_cast<uint32_t>(std::min(std::ceil(desc_.culling.lodPixels), 1024.0F))
                               : 0});
    }
    return {scene_.getFeatures(), mixesMaterials(list_), occluders_.variant, occluders_.constants};
}

void Renderer::configure(const Configuration& configuration) {
    if (configuration_ == configuration)
        return;
    configuration_.reset();
    const SceneFeatures& features = configuration.features;
    const bool isColor = desc_.show == Show::Color;
    const bool blends = isColor && features.hasTransparency;
    hasHalfTarget_ = blends || desc_.samples > 1 || (isColor && !desc_.deferred && !desc_.prefersFloatTarget);
    const rhi::Format format = hasHalfTarget_ ? rhi::Format::Rgba16Float : rhi::Format::Rgba32Float;
    if ((blends || !desc_.deferred) && (!color_ || color_.desc().format != format))
        color_ = createTarget(device_, "color", format, desc_);
    const bool needsExtras = features.isExtended() || features.hasEmission;
    if (desc_.deferred && (!gBuffer_ || gBuffer_->hasExtras != needsExtras))
        gBuffer_.emplace(device_, desc_.size, rhi::Source::Render,
                         materialResolve_ ? rhi::Source::Compute : rhi::Source::Render, needsExtras);
    meshPass_.emplace(device_, scene_, list_, assignment_, desc_, getTargets(), occluders_);
    if (materialResolve_)
        materialResolve_->createPipeline(*gBuffer_);
    configuration_ = configuration;
}

rhi::Bindings Renderer::addSceneData(const rhi::Bindings& bindings) const {
    return bindings + list_.getBindings();
}

MeshPass::Targets Renderer::getTargets() const {
    if (!gBuffer_)
        return {FirstPass::DepthOnly, {.depth = &depth_}, {.colors = {&color_}, .depth = &depth_}};
    if (materialResolve_)
        return {FirstPass::Visibility,
                {.colors = {&materialResolve_->getVisibilityBuffer()}, .depth = &gBuffer_->depth}};
    return {FirstPass::GBuffer,
            {.colors = {&gBuffer_->surfaces, gBuffer_->hasExtras ? &gBuffer_->extras : nullptr},
             .depth = &gBuffer_->depth}};
}

void Renderer::drawFirstPass(const View& view, const rhi::Bindings& frame) {
    rhi::Commands& commands = device_.commands();
    const auto scope = commands.scope("depth");
    const auto draw = [&](rhi::Pass targets, bool clears) {
        const auto drawScope = commands.scope("draw");
        targets.clearDepth = clears;
        commands.beginPass(targets);
        meshPass_->drawFirstPass(frame);
        if (clears)
            meshPass_->drawBlendedDepth(frame);
        commands.endPass();
    };
    list_.setView(view);
    Culler& culler = list_.getCuller();
    culler.selectUnoccluded();
    draw(getTargets().first, true);
    if (list_.testsOcclusion()) {
        culler.selectDisoccluded(getDepthTarget());
        draw(getTargets().first, false);
    }
    // The later passes of forward+ draw both phases at once, in an order that does not depend on the view.
    if (!gBuffer_ && list_.isSorted())
        culler.selectUnsorted();
    if (hasCentreDepth_)
        draw({.depth = &centreDepth_}, true);
    if (materialResolve_)
        materialResolve_->run(*gBuffer_, frame);
}

void Renderer::assignLights(const View& view, const rhi::Bindings& frame, bool reusesLists) {
    const auto scope = device_.commands().scope("assign");
    const auto bindDraw = [&](void (MeshPass::*draw)(const rhi::Bindings&)) {
        return [this, &frame, draw](const rhi::Bindings& bindings) {
            device_.commands().beginPass({.depth = &getDepthTarget()});
            std::invoke(draw, *meshPass_, bindings + frame);
            device_.commands().endPass();
        };
    };
    Marks marks{.depth = desc_.samples == 1 || hasCentreDepth_ ? &getDepth() : nullptr,
                .normals = gBuffer_ ? &gBuffer_->surfaces : nullptr};
    if (meshPass_->hasMarks())
        marks.draw = bindDraw(&MeshPass::drawMarks);
    if (meshPass_->hasSamples())
        marks.drawSamples = bindDraw(&MeshPass::drawSamples);
    std::optional<ShadowInputs> shadows;
    if (desc_.shadows)
        marks.shadows = &shadows.emplace(ShadowInputs{occluders_, scene_.directionalLights(), desc_.shadowRays});
    if (reusesLists)
        assignment_.reuse(view, marks);
    else
        assignment_.assign(view, marks);
    hasAssigned_ = true;
}

const rhi::Texture& Renderer::shade(const Shot& shot, const rhi::Bindings& frame) {
    const auto scope = device_.commands().scope("shade");
    return sumBatches(shot, assignment_, [&](const rhi::Bindings& lights, float backdrop) -> const rhi::Texture& {
        return gBuffer_ ? shadeDeferred(frame + lights, backdrop) : shadeForward(frame + lights, backdrop);
    });
}

const rhi::Texture& Renderer::shadeForward(const rhi::Bindings& bindings, float backdrop) {
    const vec3 background = glm::min(backdrop * frame_.environment * frame_.exposure, frame_.maxColor);
    const rhi::Bindings all = bindings + occluders_.bindings;
    rhi::Commands& commands = device_.commands();
    const auto drawRows = [&](uint32_t firstRow, uint32_t rowCount) {
        commands.beginPass({.colors = {&color_},
                            .depth = &depth_,
                            .clearColor = vec4(background, 0),
                            .firstRow = firstRow,
                            .endRow = firstRow + rowCount});
        meshPass_->drawOpaque(all);
        if (backdrop > 0 && frame_.hasPanorama)
            commands.draw(background_, all, rhi::Geometry{.count = 3}, backdrop);
        meshPass_->drawTransparent(all);
        commands.endPass();
    };
    rhi::recordInBands(device_, desc_.size, drawRows, getPixelsPerSubmission(desc_));
    return desc_.samples > 1 ? film_.resolve(color_, desc_.samples) : color_;
}

const rhi::Texture& Renderer::shadeDeferred(const rhi::Bindings& bindings, float backdrop) {
    const rhi::Texture& opaque = shadingPass_->run({*gBuffer_, occluders_}, bindings, backdrop);
    if (!meshPass_->hasTransparentDraws())
        return opaque;
    rhi::Commands& commands = device_.commands();
    const auto drawRows = [&](uint32_t firstRow, uint32_t rowCount) {
        commands.beginPass(
            {.colors = {&color_}, .depth = &gBuffer_->depth, .firstRow = firstRow, .endRow = firstRow + rowCount});
        commands.draw(background_, {{"source", opaque}}, rhi::Geometry{.count = 3});
        meshPass_->drawTransparent(bindings + occluders_.bindings);
        commands.endPass();
    };
    rhi::recordInBands(device_, desc_.size, drawRows, getPixelsPerSubmission(desc_));
    return color_;
}

} // namespace myriad
