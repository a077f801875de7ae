// myriad bench lights
#include "bench/light_comparison.h"
#include "bench/light_error.h"
#include "cases/lighting_cases.h"
#include "commands.h"
#include "diagnostics.h"
#include "progress_bar.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace myriad::app {
namespace {

/// Returns one device of the best available kind per API, unless `given` selects an API or a device.
std::vector<rhi::DeviceDesc> listBenchDevices(const rhi::DeviceDesc& given) {
    if (given.api || given.index)
        return {given};
    std::vector<rhi::DeviceInfo> available = rhi::listDevices();
    std::erase_if(available, [](const rhi::DeviceInfo& info) { return !info.problem.empty(); });
    if (available.empty())
        return {given}; // Device creation then reports the errors.
    const rhi::DeviceKind best = std::ranges::min(available, {}, &rhi::DeviceInfo::kind).kind;
    std::vector<rhi::DeviceDesc> devices;
    for (const rhi::DeviceInfo& info : available) {
        if (info.kind == best && (devices.empty() || devices.back().api != info.api)) {
            devices.push_back(given);
            devices.back().api = info.api;
        }
    }
    return devices;
}

std::vector<CameraOptions> listBenchCameras(const Scene& scene, const Options& options) {
    const CameraOptions& given = options.view;
    std::vector<CameraOptions> cameras;
    cameras.reserve(options.bench.poses.size());
    for (const Pose& pose : options.bench.poses)
        cameras.push_back({given.camera, pose.eye, pose.target, given.fovDegrees, given.orthoHeight});
    if (cameras.empty() && !given.camera && !given.eye && !given.target)
        for (uint32_t camera = 0; camera < scene.cameras.size(); ++camera)
            cameras.push_back({camera, {}, {}, given.fovDegrees, given.orthoHeight});
    return cameras.empty() ? std::vector{given} : cameras;
}

/// Returns `options` for each combination of workload and light count that it leaves unset.
std::vector<Options> listBenchLights(const Scene& scene, Options options) {
    if (!options.lightsFiles.empty())
        return {options};
    const std::vector kinds = options.workload
                                  ? std::vector{*options.workload}
                                  : std::vector{WorkloadKind::Uniform, WorkloadKind::Mixed, WorkloadKind::Surface};
    const std::vector counts = options.lights
                                   ? std::vector{*options.lights}
                                   : std::vector{100U, 10'000U, 100'000U, 1'000'000U, getMaxGeneratedLights(scene)};
    std::vector<Options> variants;
    for (const WorkloadKind kind : kinds) {
        for (const uint32_t count : counts) {
            options.workload = kind;
            options.lights = count;
            variants.push_back(options);
        }
    }
    return variants;
}

/// Returns the cases that --case names, or else all of them unless other options choose the lights.
std::span<const LightingCase> chooseCases(const Options& options) {
    const bool choosesLights = options.lights || options.workload || !options.lightsFiles.empty();
    const std::string name = options.bench.lightingCase.value_or(choosesLights ? "none" : "all");
    if (name == "none")
        return {};
    if (choosesLights)
        throw UsageError("--case {}: a case has its own lights, so leave out --lights and --workload", name);
    return name == "all" ? getLightingCases() : std::span(&findLightingCase(name), 1);
}

std::string formatTimes(const Json& times) {
    std::vector<std::string> entries;
    for (const auto& entry : times.items())
        entries.push_back(fmt::format("{} {:.3f}", entry.key(), entry.value().get<double>()));
    return fmt::format("{}", fmt::join(entries, ", "));
}

void printLine(std::string_view name, const Json& row) {
    const auto time = [&](const std::string& pass) {
        const double median = row[pass + "_ms"];
        return fmt::format("{:8.3f} ±{:<2.0f}", median, 50 * row["spread_ms"][pass].get<double>() / median);
    };
    fmt::print("  {:<11} {:>4} {} {} {} {:>9.1f} {:>10}  {}{}\n", name, row["cell_pixels"].get<int>(), time("assign"),
               time("shade"), time("frame"), row["lights_per_pixel"].get<double>(),
               row["folded_references"].get<double>(), formatTimes(row["assign_steps_ms"]),
               row.contains("ms_by_cell_pixels") ? "; by cell: " + formatTimes(row["ms_by_cell_pixels"]) : "");
}

void printRow(const Json& row, const Options& options) {
    fmt::print("camera {}, {}, {} {}: floor {:.3f}", row["camera"].get<int>(), row["renderer"].get<std::string>(),
               row["lights"].get<int>(), row["workload"].get<std::string>(), row["floor_ms"].get<double>());
    fmt::print(", error {:.2f}% and energy {:+.2f}% at {}", 100 * row["mean_error"].get<double>(),
               100 * row["energy_error"].get<double>(), row["error_size"].get<std::string>());
    if (row.contains("ratio"))
        fmt::print(", {:.2f} times the baseline's speed", row["ratio"].get<double>());
    else if (options.bench.runsBaseline)
        fmt::print(", and the baseline's lists overflow");
    fmt::print("{}\n", row["budget_acted"] ? "; the budget acted, so this is not like for like" : "");
    printLine(getName(kAssignNames, options.assign), row);
    if (row.contains("baseline"))
        printLine(getName(kAssignNames, Assign::FrustumBvh), row["baseline"]);
    std::fflush(stdout);
}

void addRow(SceneContext& sceneContext, const Options& options, size_t camera, const std::string& workload,
            Json& rows) {
    Json& row = rows.emplace_back(runComparison(sceneContext, options, *options.frames));
    row.update(measureError(sceneContext, options));
    row["camera"] = camera;
    row["renderer"] = getName(kRendererNames, options.renderer());
    row["workload"] = workload;
    printRow(row, options);
}

void benchWorkloads(rhi::Device& device, const Scene& scene, Options options, std::span<const RendererKind> methods,
                    Json& rows) {
    const std::vector<CameraOptions> cameras = listBenchCameras(scene, options);
    SceneContext sceneContext(device, scene, options);
    for (size_t camera = 0; camera < cameras.size(); ++camera) {
        options.view = cameras[camera];
        sceneContext.shot.camera = chooseCamera(scene, options);
        for (const RendererKind method : methods) {
            options.method = method;
            for (const Options& variant : listBenchLights(scene, options))
                addRow(sceneContext, variant, options.bench.poses.empty() ? options.view.camera.value_or(0) : camera,
                       variant.lightsFiles.empty() ? getName(kWorkloadNames, *variant.workload) : "file", rows);
        }
    }
}

void benchDevice(rhi::Device& device, const Scene& scene, const Options& given, Json& rows) {
    Options options = adaptToDevice(device.info(), given);
    options.frames = options.frames.value_or(device.info().kind == rhi::DeviceKind::Software ? 3 : 31);
    const std::vector methods =
        options.method ? std::vector{*options.method} : std::vector{RendererKind::Forward, RendererKind::Deferred};
    printDeviceInfo(device.info());
    fmt::print("{}x{}; milliseconds, as medians of {} frames ± half the interquartile range, in percent\n",
               options.imageSize().x, options.imageSize().y, *options.frames);
    fmt::print("              cell   assign        shade        frame     per pixel     folded  steps\n");

    if (options.bench.lightingCase.value_or("none") == "none")
        benchWorkloads(device, scene, options, methods, rows);
    // The baseline has no budget, so these scenes would overflow its lists or take it seconds a frame.
    options.bench.runsBaseline = false;
    for (const LightingCase& each : chooseCases(given)) {
        const Scene caseScene = each.createScene(scene);
        SceneContext sceneContext(device, caseScene, each.apply(options));
        for (const RendererKind method : methods) {
            options.method = method;
            addRow(sceneContext, each.apply(options), 0, each.name, rows);
        }
    }
    requireNoValidationErrors(device);
}

} // namespace

int runBenchLights(const Options& given) {
    if (given.method && !given.rasterizes())
        throw UsageError("--renderer {}: this compares forward and deferred; see bench frame",
                         getName(kRendererNames, *given.method));
    chooseCases(given); // It throws before the scene loads.
    const JsonFile output(given.json);
    Options loading = given;
    loading.method = RendererKind::Forward;
    const SceneSource source = loadSceneSource(loading, showProgress);
    printWarnings(source.scene);

    Json rows = Json::array();
    for (const rhi::DeviceDesc& desc : listBenchDevices(given.device)) {
        rhi::Device device(desc);
        benchDevice(device, source.scene, given, rows);
    }
    output.write(rows);
    return 0;
}

} // namespace myriad::app
