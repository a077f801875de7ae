#include "stats.h"

#include <myriad/render/renderer.h>

namespace myriad::app {

Json describeDevice(const rhi::DeviceInfo& device) {
    return {{"api", rhi::nameOf(device.api)}, {"device", device.name}};
}

Json collectStats(ViewContext& viewContext, const ScopeTimes& times) {
    Json passes = computeMedians(times);
    const double frame = passes["frame"];
    passes.erase("frame");
    const size_t memory = viewContext.device.memoryBytes();
    const ClusterStats clusters = viewContext.view.getRenderer().measure();
    Json stats = describeDevice(viewContext.device.info());
    stats.update({{"lights", viewContext.lights.count()},
                  {"bricks", clusters.bricks},
                  {"pairs", clusters.pairs},
                  {"clusters", clusters.clusters},
                  {"references", clusters.references},
                  {"folded_references", clusters.foldedReferences},
                  {"budget_acted", clusters.budgetActed},
                  {"max_list", clusters.maxList},
                  {"lights_per_pixel", clusters.lightsPerPixel},
                  {"shadow_rays_per_pixel", clusters.shadowRaysPerPixel},
                  {"gpu_memory_bytes", memory},
                  {"lighting_memory_bytes", viewContext.getLightingBytes()},
                  {"assign_ms", passes.value("assign", 0.0)},
                  {"shade_ms", passes["shade"]},
                  {"frame_ms", frame},
                  {"passes_ms", passes}});
    if (auto* rasterizer = dynamic_cast<Renderer*>(&viewContext.view.getRenderer()))
        stats["drawn_primitives"] = rasterizer->countDrawnPrimitives();
    return stats;
}

Json measureFrames(ViewContext& viewContext, uint32_t frames) {
    const uint32_t paths = std::exchange(viewContext.shot.paths, 1);
    viewContext.renderFrames(1);
    viewContext.shot.paths = paths;
    viewContext.view.getRenderer().restart();
    ScopeTimes times;
    sampleScopes(
        viewContext.device, kPassLevels, [&] { viewContext.renderFrames(frames); }, times);
    return collectStats(viewContext, times);
}

} // namespace myriad::app
