// myriad render
#include "commands.h"
#include "diagnostics.h"
#include "progress_bar.h"
#include "setup/inputs.h"
#include "setup/visibility.h"
#include "stats.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>
#include <myriad/platform/signals.h>

namespace myriad::app {
namespace {

uint32_t getDefaultSampleCount(RendererKind method) {
    return method == RendererKind::Path ? 64 : 16;
}

struct RenderResult {
    Image image;
    Json stats;
};

/// Renders the options' frames, and a second time if the first shows that the scene needs the default environment.
RenderResult renderImage(SceneContext& sceneContext, Options options, bool png) {
    const uint32_t frameCount = options.frames.value_or(1);
    std::optional<ViewContext> viewContext;
    RenderResult result;
    Image metered;
    const auto renderFrames = [&] {
        viewContext.emplace(sceneContext, options);
        if (!options.rasterizes()) {
            platform::catchInterrupt();
            viewContext->shot.stops = platform::wasInterrupted;
        }
        if (options.stats.empty())
            viewContext->renderFrames(frameCount);
        else
            result.stats = measureFrames(*viewContext, frameCount);
        metered = readForMetering(*viewContext);
    };

    renderFrames();
    const FrameDiagnosis diagnosis = diagnoseFrame(sceneContext, options, sceneContext.shot.camera, metered);
    for (const std::string& warning : diagnosis.warnings)
        printWarning(warning);
    options.forcesDefaultEnvironment = diagnosis.needsDefaultEnvironment;
    if (options.forcesDefaultEnvironment)
        renderFrames();

    if (png) {
        const float exposureEv = chooseExposure(options, metered);
        if (std::exchange(viewContext->shot.exposureEv, exposureEv) != exposureEv)
            viewContext->view.getRenderer().redevelop(viewContext->shot);
    }
    result.image = png ? viewContext->view.readDisplay() : viewContext->view.readLinear();
    if (platform::wasInterrupted()) {
        showProgress(1);
        fmt::print("interrupted after {} samples per pixel\n", viewContext->view.getRenderer().pathCount());
    }
    return result;
}

/// Returns after the device is destroyed, which overlaps the file writes and takes about as long.
std::future<void> renderAndStartWriting(const Options& given, bool png) {
    Inputs inputs(given);
    Options options = adaptToDevice(inputs.device.info(), given);
    options.spp = options.spp.value_or(options.frames ? 1 : getDefaultSampleCount(options.renderer()));
    options.prefersFloatTarget = !png;
    SceneContext sceneContext(inputs.device, inputs.source.scene, options, inputs.source.getGrid());
    if (!png)
        sceneContext.shot.exposureEv = 0;
    printDeviceInfo(sceneContext.device.info());
    RenderResult result = renderImage(sceneContext, options, png);
    requireNoValidationErrors(inputs.device);

    return std::async(std::launch::async, [&given, result = std::move(result)] {
        writeImage(given.output, result.image);
        if (!given.stats.empty())
            writeFile(given.stats, toText(result.stats));
    });
}

} // namespace

int runRender(const Options& options) {
    const bool png = imageFormatOf(options.output) == ImageFormat::Png;
    validateRendererOptions(options);
    requireWritable(options.output);
    if (!options.stats.empty())
        requireWritable(options.stats);
    renderAndStartWriting(options, png).get();
    return 0;
}

} // namespace myriad::app
