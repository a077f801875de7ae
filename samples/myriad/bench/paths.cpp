// myriad bench paths
#include "commands.h"
#include "diagnostics.h"
#include "setup/inputs.h"
#include "standard_rays.h"
#include "stats.h"

namespace myriad::app {
namespace {

const Names<Schedule> kScheduleNames{{"megakernel", Schedule::Megakernel},
                                     {"wavefront", Schedule::Wavefront},
                                     {"sorted_wavefront", Schedule::SortedWavefront}};

/// Returns the throughput in Mrays/s, from the median of `launches` individually timed dispatches.
double measureMraysPerSecond(rhi::Device& device, RayCaster& caster, std::span<const gpu::Ray> rays,
                             uint32_t launches) {
    if (rays.empty())
        return 0;
    const rhi::Buffer input = device.createBuffer("rays", rays);
    const rhi::Buffer answers = device.createBuffer({.name = "answers", .size = rays.size() * sizeof(gpu::RayAnswer)});
    const auto cast = [&] { caster.cast(input, answers, rays.size()); };
    warmUp(device, cast);
    return static_cast<double>(rays.size()) / timeLaunches(device, launches, cast) / 1e3;
}

Json measureRays(rhi::Device& device, const Scene& scene, const Camera& camera, uvec2 size, uint32_t launches) {
    const TraceScene traced(device, scene, {.opaque = true});
    RayCaster caster(device, traced);
    const std::vector<gpu::Ray> primary = generatePrimaryRays(camera, size, traced.origin());
    const std::vector<gpu::Ray> bounces = generateBounceRays(scene, traced, primary, caster.cast(primary));
    return {{"triangles", traced.stats().triangles},
            {"bvh_bytes", traced.stats().bytes},
            {"build_seconds", traced.stats().buildSeconds},
            {"primary_mrays_per_second", measureMraysPerSecond(device, caster, primary, launches)},
            {"bounce_mrays_per_second", measureMraysPerSecond(device, caster, bounces, launches)}};
}

/// Returns the wall-clock time to render `samples` samples per pixel.
double measureSeconds(rhi::Device& device, PathTracer& tracer, const PathShot& shot, uint32_t samples) {
    tracer.restart(shot);
    tracer.addSamples(1); // It compiles the shaders.
    warmUp(device, [&] { tracer.addSamples(1); });
    device.finish();
    const auto render = [&] {
        tracer.restart(shot);
        tracer.addSamples(samples);
        device.finish();
    };
    return measureMilliseconds(render) / 1e3;
}

Json measurePaths(SceneContext& sceneContext, const Options& options, uint32_t samples, uint32_t bounces) {
    rhi::Device& device = sceneContext.device;
    sceneContext.apply(options);
    sceneContext.moveLights(options.time);
    RenderScene& scene = sceneContext.scene;
    const PathShot shot{.camera = sceneContext.shot.camera,
                        .environment = scene.getEnvironment().radiance,
                        .panorama = scene.prepareTracePanorama(),
                        .backdrop = scene.getEnvironment().backdrop};
    const uvec2 size = options.imageSize();

    Json rows = Json::object();
    for (const auto& [name, schedule] : kScheduleNames) {
        PathTracer tracer(device, scene.prepareTraceScene(), scene.getLights(),
                          {.size = size, .bounces = bounces, .schedule = schedule});
        const double seconds = measureSeconds(device, tracer, shot, samples);
        const double rate = static_cast<double>(samples) * size.x * size.y / seconds / 1e6;
        fmt::print("{:<17} {:>9.3f} {:>11.2f}\n", name, seconds, rate);
        std::fflush(stdout);
        rows[name] = {{"seconds", seconds}, {"msamples_per_second", rate}};
    }
    return rows;
}

} // namespace

int runBenchPaths(const Options& given) {
    Options options = given;
    options.method = RendererKind::Path;
    const JsonFile output(options.json);
    const uvec2 size = options.imageSize();
    if (size.x * size.y > RayCaster::kMaxRays)
        throw UsageError("--size {}x{}: the rays of one launch are at most {}", size.x, size.y, RayCaster::kMaxRays);
    Inputs inputs(options);
    rhi::Device& device = inputs.device;
    SceneContext sceneContext(device, inputs.source.scene, options);
    printDeviceInfo(device.info());

    const bool isDiscrete = device.info().kind == rhi::DeviceKind::Discrete;
    const uint32_t launches = options.frames.value_or(isDiscrete ? 101 : 3);
    Json statistics = describeDevice(device.info());
    statistics.update(measureRays(device, inputs.source.scene, sceneContext.shot.camera, size, launches));
    const auto getNumber = [&](const char* key) { return statistics[key].get<double>(); };
    fmt::print("BVH of {} triangles: {:.1f} MiB, built in {:.3f} s\n", getNumber("triangles"),
               getNumber("bvh_bytes") / (1 << 20), getNumber("build_seconds"));
    fmt::print("{}x{}: {:.1f} primary and {:.1f} bounce Mrays/s\n", size.x, size.y,
               getNumber("primary_mrays_per_second"), getNumber("bounce_mrays_per_second"));

    const uint32_t samples = options.spp.value_or(isDiscrete ? 64 : 1);
    const uint32_t bounces = options.bounceCount();
    statistics["samples"] = samples;
    statistics["bounces"] = bounces;
    fmt::print("{} samples per pixel, {} bounces\nschedule            seconds  Msamples/s\n", samples, bounces);
    statistics["schedules"] = measurePaths(sceneContext, options, samples, bounces);
    requireNoValidationErrors(device);
    output.write(statistics);
    return 0;
}

} // namespace myriad::app
