#include "bench/light_error.h"

#include <myriad/core/image_compare.h>

namespace myriad::app {
namespace {

uvec2 chooseErrorSize(const SceneContext& sceneContext, const Options& options) {
    constexpr double kTestsPerRay = 16;
    const rhi::DeviceKind kind = sceneContext.device.info().kind;
    const double maxTests =
        kind == rhi::DeviceKind::Discrete ? 3e11 : (kind == rhi::DeviceKind::Integrated ? 2e10 : 2e9);
    const dvec2 size = options.imageSize();
    const auto lightCount = static_cast<double>(sceneContext.source.lights.size() + options.lightCount());
    const double tests = size.x * size.y * lightCount * (options.shadows == true ? kTestsPerRay : 1);
    return glm::ceil(size * std::min(std::sqrt(maxTests / std::max(tests, 1.0)), 1.0));
}

Image renderFrame(SceneContext& sceneContext, const Options& options) {
    ViewContext viewContext(sceneContext, options);
    viewContext.renderFrames(1);
    return viewContext.view.readLinear();
}

} // namespace

Json measureError(SceneContext& sceneContext, Options options) {
    options.size = chooseErrorSize(sceneContext, options);
    const Image image = renderFrame(sceneContext, options);
    options.assign = Assign::Brute;
    const ImageDifference difference = compareImages(image, renderFrame(sceneContext, options));
    return {{"mean_error", difference.meanError},
            {"energy_error", difference.energyError},
            {"error_size", fmt::format("{}x{}", image.size.x, image.size.y)}};
}

} // namespace myriad::app
