#include "bench/light_comparison.h"

#include "spirv.h"

namespace myriad::app {
namespace {

/// One assignment at one cell size, and the times of its frames so far.
class BenchVariant {
public:
    BenchVariant(SceneContext& sceneContext, const Options& options)
        : viewContext_(sceneContext, options), cellPixels_(options.clipmap.cellPixels) {
        viewContext_.recordFrame(); // It compiles the shaders.
    }

    bool isComplete() const { return viewContext_.isComplete(); }
    ViewContext& getViewContext() { return viewContext_; }

    void run(uint32_t frames) {
        if (viewContext_.device.info().kind != rhi::DeviceKind::Software)
            viewContext_.recordFrame(1); // So that the first timed frame finds the GPU busy, as the others do.
        sampleScopes(
            viewContext_.device, kPassLevels, [&] { renderFrames(frames); }, times_);
    }

    double getMedian(const char* pass) const { return computeMedian(times_.at(pass)); }
    double getLightingMs() const { return getMedian("assign") + getMedian("shade"); }

    Json createReport() {
        Json row = collectStats(viewContext_, times_);
        row["cell_pixels"] = cellPixels_;
        for (const char* pass : {"assign", "shade", "frame"})
            row["spread_ms"][pass] = computeInterquartileRange(times_.at(pass));

        // Timers between the steps of the assignment slow it, so the steps get frames of their own.
        const auto frames = divideRoundingUp(static_cast<uint32_t>(times_.at("frame").size()), 3);
        ScopeTimes stepTimes;
        sampleScopes(
            viewContext_.device, kStepLevels, [&] { renderFrames(frames); }, stepTimes);
        Json steps = computeMedians(stepTimes);
        for (const auto& pass : times_)
            steps.erase(pass.first);
        row["assign_steps_ms"] = steps;
        return row;
    }

private:
    void renderFrames(uint32_t frames) {
        for (uint32_t i = 0; i < frames; ++i) {
            viewContext_.recordFrame(++frameIndex_ / kFramesPerSecond);
            viewContext_.device.submit();
        }
    }

    ViewContext viewContext_;
    uint32_t cellPixels_;
    uint32_t frameIndex_ = 0;
    ScopeTimes times_;
};

/// Returns the assignment and shading time in milliseconds for each cell size whose lists do not overflow.
Json measureCellSizes(SceneContext& sceneContext, Options options, uint32_t frames) {
    Json times = Json::object();
    // The clipmap may halve its cells by itself, so the baseline gets a tile that small too.
    for (uint32_t pixels = options.assign == Assign::FrustumBvh ? 4 : 8; pixels <= 64; pixels *= 2) {
        options.clipmap.cellPixels = pixels;
        BenchVariant variant(sceneContext, options);
        if (!variant.isComplete())
            continue;
        variant.run(frames);
        if (variant.isComplete())
            times[std::to_string(pixels)] = variant.getLightingMs();
    }
    return times;
}

uint32_t findFastestCellSize(const Json& timesByCellSize) {
    return std::stoul(std::min_element(timesByCellSize.begin(), timesByCellSize.end()).key());
}

/// Returns the time in milliseconds to read every light once, a lower bound on assignment.
double measureLowerBound(ViewContext& viewContext, uint32_t frames) {
    rhi::Device& device = viewContext.device;
    const rhi::Pipeline kernel = device.createPipeline({.compute = &spirv::read_lights_comp});
    const rhi::Buffer sink = device.createBuffer("sink", 0U);
    const auto read = [&] {
        device.commands().dispatch(kernel, viewContext.lights.bindings() + rhi::Bindings{{"Sink", sink}},
                                   viewContext.lights.activeLimit());
    };
    read(); // It compiles the kernel.
    return timeLaunches(device, frames, read);
}

} // namespace

Json runComparison(SceneContext& sceneContext, const Options& options, uint32_t frames) {
    constexpr uint32_t kFramesPerRound = 8;
    const uint32_t trialFrames = std::min(frames, 5U);
    BenchVariant candidate(sceneContext, options);
    warmUp(sceneContext.device, [&, frame = 0]() mutable { candidate.getViewContext().recordFrame(++frame); });

    Options baselineOptions = options;
    baselineOptions.assign = Assign::FrustumBvh;
    const Json timesByTileSize =
        options.bench.runsBaseline ? measureCellSizes(sceneContext, baselineOptions, trialFrames) : Json();
    std::optional<BenchVariant> baseline;
    if (!timesByTileSize.empty()) {
        baselineOptions.clipmap.cellPixels = findFastestCellSize(timesByTileSize);
        baseline.emplace(sceneContext, baselineOptions);
    }
    for (uint32_t done = 0; done < frames; done += kFramesPerRound) {
        candidate.run(std::min(frames - done, kFramesPerRound));
        if (baseline)
            baseline->run(std::min(frames - done, kFramesPerRound));
        if (baseline && !baseline->isComplete())
            baseline.reset();
    }

    candidate.getViewContext().requireComplete();
    Json row = candidate.createReport();
    row["floor_ms"] = measureLowerBound(candidate.getViewContext(), frames);
    if (!options.bench.hasCellPixels)
        row["ms_by_cell_pixels"] = measureCellSizes(sceneContext, options, trialFrames);
    if (baseline) {
        row["baseline"] = baseline->createReport();
        row["baseline"]["ms_by_cell_pixels"] = timesByTileSize;
        row["ratio"] = baseline->getLightingMs() / candidate.getLightingMs();
    }
    return row;
}

} // namespace myriad::app
