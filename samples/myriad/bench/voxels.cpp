// myriad bench voxels
#include "commands.h"
#include "diagnostics.h"
#include "parity/inputs.h"
#include "setup/inputs.h"
#include "stats.h"

#include <myriad/voxel/edit.h>

#include <tbb/parallel_for.h>

#include <algorithm>

namespace myriad::app {
namespace {

constexpr double kEditRadius = 32;

/// Rays in the GPU format, with the CPU reference hit for each.
struct RaySet {
    RaySet(const VoxelGrid& grid, std::vector<gpu::VoxelRay> given) : rays(std::move(given)), hits(rays.size()) {
        tbb::parallel_for(size_t{0}, rays.size(), [&](size_t i) {
            hits[i] = pick(grid, {rays[i].origin, rays[i].direction});
        });
        count = std::ranges::count_if(rays, [](const gpu::VoxelRay& ray) { return ray.direction != vec3(0); });
    }

    Json computeStatistics(double milliseconds, const std::vector<VoxelHit>& actual) const {
        double steps = 0;
        double mismatchCount = 0;
        for (size_t i = 0; i < rays.size(); ++i) {
            steps += actual[i].steps;
            mismatchCount += isSameVoxel(actual[i], hits[i]) ? 0 : 1;
        }
        const auto cast = static_cast<double>(std::max<size_t>(count, 1));
        return {{"mrays_per_s", cast / milliseconds / 1e3},
                {"steps", steps / cast},
                {"agreement", 1 - mismatchCount / cast}};
    }

    std::vector<gpu::VoxelRay> rays;
    std::vector<VoxelHit> hits;
    size_t count; ///< The number of valid rays. A primary miss has no bounce ray.
};

std::vector<gpu::VoxelRay> generatePrimaryVoxelRays(const View& view, const VoxelGrid& grid) {
    const gpu::VoxelCamera camera = voxelCameraOf(view, grid);
    std::vector<gpu::VoxelRay> rays;
    VoxelBox{.end = {view.size(), 1}}.forEach([&](ivec3 pixel) {
        const VoxelRay ray = rayThrough(camera, dvec2(pixel) + 0.5);
        rays.push_back({ray.origin, static_cast<float>(ray.reach), ray.direction});
    });
    return rays;
}

/// Returns one cosine-weighted ray from each hit of `primary`.
std::vector<gpu::VoxelRay> generateBounceVoxelRays(const RaySet& primary) {
    constexpr double kNormalOffset = 0.01;
    std::vector<gpu::VoxelRay> rays(primary.rays.size());
    parity::Rng rng(1);
    for (size_t i = 0; i < rays.size(); ++i) {
        const VoxelHit& hit = primary.hits[i];
        const dvec3 point = dvec3(primary.rays[i].origin) + hit.distance * dvec3(primary.rays[i].direction);
        if (hit)
            rays[i] = {point + kNormalOffset * dvec3(hit.normal), primary.rays[i].reach,
                       glm::normalize(dvec3(hit.normal) + rng.direction())};
    }
    return rays;
}

class VoxelBench {
public:
    VoxelBench(rhi::Device& device, VoxelGrid& grid, const View& view, uint32_t launches)
        : device_(device), grid_(grid), view_(view), launches_(launches),
          primary_(grid, generatePrimaryVoxelRays(view, grid)), bounce_(grid, generateBounceVoxelRays(primary_)),
          bounceBuffer_(device.createBuffer("bounce rays", bounce_.rays)) {}

    Json measure(Traversal traversal) {
        Json row{{"traversal", getName(kTraversalNames, traversal)}};
        std::optional<VoxelTracer> tracer;
        row["build_ms"] = measureMilliseconds([&] { tracer.emplace(device_, grid_, traversal); });
        row["upload_ms"] = measureMilliseconds([&] {
            tracer->flush();
            device_.finish();
        });
        row["bytes"] = tracer->memoryBytes();
        row["primary"] = timeCasts(
            primary_, [&]() -> auto& { return tracer->cast(view_); });
        if (traversal != Traversal::GreedyMesh)
            row["bounce"] = timeCasts(
                bounce_, [&]() -> auto& { return tracer->cast(bounceBuffer_, view_.size()); });
        row["edit_ms"] = timeEdits([&](const VoxelBox& edited) {
            tracer->update(edited);
            tracer->cast(view_);
        });
        return row;
    }

    /// Returns the median time from a brush edit at a visible voxel until the GPU completes the commands that `show`
    /// records.
    double timeEdits(const std::function<void(const VoxelBox&)>& show) {
        constexpr size_t kEditCount = 9;
        constexpr double kTimeoutMs = 200; // One edit suffices for a method that does a full rebuild.
        std::vector<ivec3> editPositions{grid_.size() / 2};
        for (const VoxelHit& hit : primary_.hits)
            if (hit.distance > 2 * kEditRadius)
                editPositions.push_back(hit.voxel);
        VoxelEditor editor(grid_);
        parity::Rng rng(2);
        std::vector<double> times;
        while (times.size() < kEditCount) {
            const Brush brush{times.size() % 2 == 0 ? Brush::Mode::Fill : Brush::Mode::Erase,
                              editPositions[rng.word() % editPositions.size()], kEditRadius};
            times.push_back(measureMilliseconds([&] {
                show(editor.apply(brush));
                device_.finish();
            }));
            const VoxelBox undone = editor.undo();
            if (times.back() > kTimeoutMs)
                break;
            show(undone);
            device_.finish();
        }
        return computeMedian(times);
    }

private:
    Json timeCasts(const RaySet& set, const auto& cast) {
        const std::vector<VoxelHit> actual = hitsIn(device_.read(cast()));
        warmUp(device_, cast);
        return set.computeStatistics(timeLaunches(device_, launches_, cast), actual);
    }

    rhi::Device& device_;
    VoxelGrid& grid_;
    View view_;
    uint32_t launches_;
    RaySet primary_, bounce_;
    rhi::Buffer bounceBuffer_;
};

double measureEditLatency(VoxelBench& bench, Inputs& inputs, const Options& options) {
    SceneContext sceneContext(inputs.device, inputs.source.scene, options, inputs.source.getGrid());
    ViewContext viewContext(sceneContext, options);
    viewContext.renderFrames(1);
    warmUp(inputs.device, [&] { viewContext.recordFrame(); });
    inputs.device.finish();
    return bench.timeEdits([&](const VoxelBox& edited) {
        sceneContext.scene.prepareVoxels().update(edited);
        viewContext.recordFrame();
    });
}

void printMethod(const Json& row) {
    fmt::print("{:<14}", row["traversal"].get<std::string>());
    for (const char* kind : {"primary", "bounce"}) {
        if (row.contains(kind))
            fmt::print(" {:>9.1f} {:>6.1f} {:>8.4f}%", row[kind]["mrays_per_s"].get<double>(),
                       row[kind]["steps"].get<double>(), 100 * row[kind]["agreement"].get<double>());
        else
            fmt::print("{:27}", "");
    }
    const auto getNumber = [&](const char* key) { return row[key].get<double>(); };
    fmt::print(" {:>7.1f} {:>8.0f} {:>9.0f} {:>8.2f}\n", getNumber("bytes") / (1 << 20), getNumber("build_ms"),
               getNumber("upload_ms"), getNumber("edit_ms"));
    std::fflush(stdout);
}

} // namespace

int runBenchVoxels(const Options& given) {
    const JsonFile output(given.json);
    Options options = given;
    options.method = RendererKind::Voxel;
    options.resolution = given.resolution.value_or(kBenchResolution);
    Inputs inputs(options);
    SceneSource& source = inputs.source;
    // Treat every triangle as opaque.
    for (Material& material : source.scene.materials) {
        material.alphaCutoff = 0;
        material.blended = false;
    }
    const double voxelizeMs = measureMilliseconds([&] { source.getOrCreateVoxels(options); });
    VoxelGrid& grid = *source.voxels;
    const View view(chooseCamera(source.scene, options), options.imageSize(), grid.bounds());
    const uint32_t launches = options.frames.value_or(inputs.device.info().kind == rhi::DeviceKind::Software ? 1 : 31);

    printDeviceInfo(inputs.device.info());
    fmt::print("{}, made in {:.0f} ms\n{}x{} rays, medians of {} launches\n", describe(grid), voxelizeMs, view.size().x,
               view.size().y, launches);
    fmt::print("{:15}{:27}{}\n", "", "primary", "bounce");
    fmt::print(
        "traversal        Mrays/s  steps    agrees   Mrays/s  steps    agrees     MiB build ms upload ms  edit ms\n");
    VoxelBench bench(inputs.device, grid, view, launches);
    Json rows = Json::array();
    for (const auto& [name, traversal] : kTraversalNames) {
        if (traversal != given.traversal.value_or(traversal))
            continue;
        try {
            printMethod(rows.emplace_back(bench.measure(traversal)));
        } catch (const Error& error) {
            if (given.traversal)
                throw;
            fmt::print("{:<14} {}\n", name, error.what());
        }
    }
    const double editLatencyMs = measureEditLatency(bench, inputs, options);
    fmt::print("From an edit to a shaded image with one bounce, by {}: {:.2f} ms\n",
               getName(kTraversalNames, options.voxelTraversal()), editLatencyMs);
    requireNoValidationErrors(inputs.device);
    Json statistics = describeDevice(inputs.device.info());
    statistics.update({{"voxelize_ms", voxelizeMs}, {"edit_to_picture_ms", editLatencyMs}, {"methods", rows}});
    output.write(statistics);
    return 0;
}

} // namespace myriad::app
