#include "setup/view_context.h"

#include "baseline/frustum_bvh.h"
#include "progress_bar.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>

#include <glm/gtc/color_space.hpp>

namespace myriad::app {
namespace {

float chooseFocusDistance(const SceneContext& sceneContext, const Options& options) {
    const Camera& camera = sceneContext.shot.camera;
    const double targetDepth = glm::dot(options.view.target.value_or(sceneContext.bounds.centre()) - camera.eye,
                                        glm::normalize(camera.forward));
    return options.paths.focusDistance.value_or(targetDepth > 0 ? targetDepth : sceneContext.bounds.diagonal() / 2);
}

Aperture readAperture(rhi::Device& device, const std::filesystem::path& path) {
    Image image = readImage(path);
    if (getLowercaseExtension(path) == ".png")
        for (vec4& pixel : image.pixels)
            pixel = glm::convertSRGBToLinear(pixel);
    try {
        return {device, image};
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

} // namespace

ViewContext::ViewContext(SceneContext& sceneContext, const Options& options)
    : device(sceneContext.device), context(sceneContext), lights(sceneContext.scene.getLights()),
      view(sceneContext.scene, describeView(options)), shot(sceneContext.shot), time(options.time) {
    shot.paths = options.spp.value_or(1);
}

RenderViewDesc ViewContext::describeView(const Options& options) {
    context.apply(options);
    const PathOptions& paths = options.paths;
    if (options.renderer() == RendererKind::Path && !paths.apertureFile.empty())
        aperture = readAperture(device, paths.apertureFile);
    const Lens lens{paths.lensRadius, chooseFocusDistance(context, options), paths.blades, 0,
                    aperture ? &*aperture : nullptr};
    RenderViewDesc desc{.size = options.imageSize(),
                        .renderer = options.renderer(),
                        .show = options.show,
                        .samples = options.renderer() == RendererKind::Forward ? options.samples : 1,
                        .shadows = options.shadows == true,
                        .bounces = options.bounceCount(),
                        .shadowRays = options.shadowRays,
                        .tileLights = options.tileLights,
                        .prefersFloatTarget = options.prefersFloatTarget,
                        .culling = options.culling,
                        .usesVisibilityBuffer = options.usesVisibilityBuffer,
                        .clipmap = options.clipmap,
                        .paths = {paths.filter, lens, nullptr, paths.firstSample, paths.denoises}};
    if (options.assign == Assign::Brute)
        desc.createAssignment = [&gpu = device](LightPool& pool, const Bounds&) {
            return std::make_unique<BruteAssignment>(gpu, pool);
        };
    else if (options.assign == Assign::FrustumBvh)
        desc.createAssignment = [&gpu = device, tilePixels = options.clipmap.cellPixels](LightPool& pool,
                                                                                         const Bounds& bounds) {
            return std::make_unique<FrustumBvh>(gpu, pool, bounds, tilePixels);
        };
    return desc;
}

void ViewContext::recordFrame(double secondsBefore) {
    const auto scope = device.commands().scope("frame");
    context.moveLights(time - secondsBefore);
    context.advanceClip(time - secondsBefore);
    view.render(shot);
}

size_t ViewContext::getLightingBytes() const {
    const LightAssignment* assignment = view.getAssignment();
    return lights.memoryBytes() + (assignment ? assignment->memoryBytes() : 0) +
           (context.workload ? context.workload->memoryBytes() : 0);
}

void ViewContext::renderFrames(uint32_t frameCount) {
    for (uint32_t remaining = frameCount; remaining-- > 0;) {
        recordFrame(remaining / kFramesPerSecond);
        device.submit();
        if (shot.stops && shot.stops())
            break;
        showProgress(1 - static_cast<double>(remaining) / frameCount);
    }
    requireComplete();
}

void ViewContext::requireComplete() const {
    if (!isComplete())
        throw Error("{}", kBaselineOverflows);
}

bool ViewContext::isComplete() const {
    auto* baseline = dynamic_cast<FrustumBvh*>(view.getAssignment());
    return !baseline || baseline->isComplete();
}

Image renderLinear(rhi::Device& device, const Scene& scene, Options options) {
    options.prefersFloatTarget = true;
    SceneContext sceneContext(device, scene, options);
    ViewContext viewContext(sceneContext, options);
    viewContext.renderFrames(1);
    return viewContext.view.readLinear();
}

} // namespace myriad::app
