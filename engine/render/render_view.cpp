#include <myriad/render/render_view.h>

#include <myriad/render/renderer.h>
#include <myriad/render/voxel_renderer.h>

#include <bit>

namespace myriad {
namespace {

bool isRasterizer(RendererKind kind) {
    return kind == RendererKind::Forward || kind == RendererKind::Deferred;
}

void validateSize(uvec2 size) {
    if (size.x == 0 || size.y == 0 || std::max(size.x, size.y) > rhi::profile::kTextureSide)
        throw Error("a view cannot have a size of {}x{}: each side is from 1 to {}", size.x, size.y,
                    rhi::profile::kTextureSide);
}

void validateDesc(const RenderViewDesc& desc) {
    validateSize(desc.size);
    if (!std::has_single_bit(desc.samples) || (desc.samples > 1 && desc.renderer != RendererKind::Forward))
        throw Error("a view cannot have {} samples: only forward+ has MSAA, with a power of two", desc.samples);
    if (desc.shadowRays < 2 || desc.shadowRays > gpu::kMaxShadowRays)
        throw Error("shadowRays is {}, but must be from 2 to {}", desc.shadowRays, gpu::kMaxShadowRays);
}

} // namespace

RenderView::RenderView(RenderScene& scene, RenderViewDesc desc)
    : scene_(scene), desc_(std::move(desc)),
      targetPass_(std::make_unique<TargetPass>(scene.device_, scene.getGpuScene())) {
    validateDesc(desc_);
    prepare();
}

void RenderView::render(Shot shot) {
    prepare();
    const Environment& environment = scene_.getEnvironment();
    shot.environment = environment.radiance;
    shot.backdrop = environment.backdrop;
    shot.environmentMap = nullptr;
    if (auto* paths = dynamic_cast<PathRenderer*>(renderer_.get()))
        paths->setPanorama(scene_.prepareTracePanorama());
    else
        shot.environmentMap = scene_.prepareEnvironmentMap();
    if (std::exchange(generations_.environment, scene_.generations_.environment) != scene_.generations_.environment)
        renderer_->restart();
    if (auto* voxels = dynamic_cast<VoxelRenderer*>(renderer_.get())) {
        const std::span<const DirectionalLight> lights = scene_.getGpuScene().directionalLights();
        voxels->directionalLights.assign(lights.begin(), lights.end());
    }
    shot.beforeToneMap = nullptr;
    if (desc_.exposesTargets || desc_.customPasses)
        shot.beforeToneMap = [&](const rhi::Texture& color) -> const rhi::Texture& {
            return runCustomPasses(shot, color);
        };
    renderer_->render(shot);
    hasFrame_ = true;
}

void RenderView::resize(uvec2 size) {
    validateSize(size);
    if (std::exchange(desc_.size, size) != size)
        discardRenderer();
}

void RenderView::configure(RenderViewDesc desc) {
    validateDesc(desc);
    std::swap(desc_, desc);
    try {
        discardRenderer();
        assignment_.reset();
        prepare();
    } catch (const Error&) {
        desc_ = std::move(desc);
        assignment_.reset();
        throw;
    }
}

const FrameTargets& RenderView::getTargets() const {
    if (!targets_)
        throw Error("the view has no targets: set RenderViewDesc::exposesTargets, and render a frame");
    return *targets_;
}

BasicRenderer& RenderView::getRenderer() {
    if (!renderer_)
        prepare();
    // Shading the last frame again would need resources that the scene has since replaced.
    if (generations_.environment != scene_.generations_.environment || isAssignmentStale())
        renderer_->forgetFrameInputs();
    return *renderer_;
}

BasicRenderer& RenderView::requireFrame() {
    if (!hasFrame_)
        throw Error("the view has no frame: call render after creating, resizing or configuring it");
    return getRenderer();
}

void RenderView::prepare() {
    scene_.getAnimator().update();
    if (isRasterizer(desc_.renderer)) {
        scene_.prepareTextures();
        if (desc_.shadows && desc_.show == Show::Color)
            scene_.prepareShadows();
    } else if (desc_.renderer == RendererKind::Path) {
        scene_.prepareTraceScene();
    } else {
        scene_.prepareVoxels();
        if (std::exchange(generations_.voxels, scene_.generations_.voxels) != scene_.generations_.voxels)
            discardRenderer();
    }
    if (isAssignmentStale()) {
        discardRenderer();
        createAssignment();
    }
    if (!renderer_)
        renderer_ = createRenderer();
}

bool RenderView::isAssignmentStale() const {
    if (generations_.lights != scene_.generations_.lights)
        return true;
    if (desc_.renderer == RendererKind::Path)
        return false;
    // An assignment is tuned for the scene's rough size and position.
    constexpr double kMaxSizeRatio = 2;
    const Bounds& bounds = scene_.getGpuScene().bounds();
    const double ratio = bounds.diagonal() / assignedBounds_.diagonal();
    return !assignment_ || assignedCapacity_ != scene_.getLights().getCapacity() || ratio > kMaxSizeRatio ||
           ratio < 1 / kMaxSizeRatio || glm::distance(bounds.centre(), assignedBounds_.centre()) > bounds.diagonal();
}

void RenderView::createAssignment() {
    assignment_.reset();
    generations_.lights = scene_.generations_.lights;
    assignedBounds_ = scene_.getGpuScene().bounds();
    assignedCapacity_ = scene_.getLights().getCapacity();
    if (desc_.renderer == RendererKind::Path)
        return;
    ClipmapDesc clipmap = desc_.clipmap;
    clipmap.scene = assignedBounds_;
    assignment_ = desc_.createAssignment
                      ? desc_.createAssignment(scene_.getLights(), assignedBounds_)
                      : std::make_unique<ClipmapAssignment>(scene_.device_, scene_.getLights(), clipmap);
}

std::unique_ptr<BasicRenderer> RenderView::createRenderer() {
    const bool hasShadows = isRasterizer(desc_.renderer) && desc_.shadows && desc_.show == Show::Color;
    const RendererDesc desc{
        .size = desc_.size,
        .show = desc_.show,
        .samples = desc_.samples,
        .bounces = desc_.bounces.value_or(desc_.renderer == RendererKind::Path ? PathTracerDesc().bounces : 1),
        .deferred = desc_.renderer == RendererKind::Deferred,
        .shadows = hasShadows ? &scene_.prepareShadows() : nullptr,
        .shadowRays = desc_.shadowRays,
        .tileLights = desc_.tileLights,
        .prefersFloatTarget = desc_.prefersFloatTarget,
        .exposesDepth = desc_.exposesTargets || desc_.customPasses,
        .culling = desc_.culling,
        .usesVisibilityBuffer = desc_.usesVisibilityBuffer};
    rhi::Device& device = scene_.device_;
    if (desc_.renderer == RendererKind::Path)
        return std::make_unique<PathRenderer>(device, scene_.prepareTraceScene(), scene_.getLights(), desc,
                                              desc_.paths);
    if (desc_.renderer == RendererKind::Voxel)
        return std::make_unique<VoxelRenderer>(device, scene_.prepareVoxels(), *assignment_, desc);
    return std::make_unique<Renderer>(device, scene_.getGpuScene(), *assignment_, desc);
}

void RenderView::discardRenderer() {
    hasFrame_ = false;
    targets_.reset();
    renderer_.reset();
}

const rhi::Texture& RenderView::runCustomPasses(const Shot& shot, const rhi::Texture& color) {
    auto* rasterizer = dynamic_cast<Renderer*>(renderer_.get());
    const FrameTargets& targets =
        targets_.emplace(targetPass_->run({.color = color,
                                           .depth = renderer_->getDepth(),
                                           .view = renderer_->getView(),
                                           .camera = shot.camera,
                                           .exposure = desc_.show == Show::Color ? std::exp2(shot.exposureEv) : 1,
                                           .hasDistances = desc_.renderer == RendererKind::Path,
                                           .hasInstances = desc_.renderer != RendererKind::Voxel,
                                           .drawList = rasterizer ? &rasterizer->getDrawList() : nullptr}));
    if (!desc_.customPasses)
        return color; // NOLINT(bugprone-return-const-ref-from-parameter): the renderer owns it.
    const auto scope = scene_.device_.commands().scope("custom");
    desc_.customPasses(targets);
    return targets.color;
}

} // namespace myriad
