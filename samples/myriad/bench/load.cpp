// myriad bench load
#include "bench/repeated_gltf.h"
#include "commands.h"
#include "diagnostics.h"
#include "setup/inputs.h"
#include "timing.h"

#include <myriad/core/file.h>
#include <myriad/platform/process.h>

#include <algorithm>
#include <ctime>

namespace myriad::app {
namespace {

constexpr size_t kLoadRuns = 3;

/// Adds the meshes of `more`, with all that they use.
void appendScene(Scene& scene, Scene more) {
    for (Instance& instance : more.instances)
        instance.mesh += static_cast<uint32_t>(scene.meshes.size());
    for (Mesh& mesh : more.meshes)
        mesh.material += static_cast<uint32_t>(scene.materials.size());
    for (Material& material : more.materials)
        for (const auto slot : kMaterialMaps)
            if (std::optional<Map>& map = material.*slot)
                map->image += static_cast<uint32_t>(scene.images.size());
    std::ranges::move(more.instances, std::back_inserter(scene.instances));
    std::ranges::move(more.meshes, std::back_inserter(scene.meshes));
    std::ranges::move(more.materials, std::back_inserter(scene.materials));
    std::ranges::move(more.images, std::back_inserter(scene.images));
}

/// Loads the scene `readCount` times, and uploads all copies.
Json measureLoad(rhi::Device& device, const Options& options, uint32_t readCount) {
    device.finish();
    platform::takePeakMemory(); // Resets the peak, so that the next call returns the current usage.
    const size_t baselineBytes = platform::takePeakMemory();
    const std::clock_t processorBefore = std::clock();

    const Options loading{.scene = options.scene,
                          .sceneIndex = options.sceneIndex,
                          .allowedFolders = options.allowedFolders,
                          .method = RendererKind::Forward};
    Scene scene;
    const double parseMs = measureMilliseconds([&] {
        for (uint32_t i = 0; i < readCount; ++i)
            appendScene(scene, loadSceneSource(loading, {}).scene);
    });
    std::optional<GpuScene> uploaded;
    const double uploadMs = measureMilliseconds([&] {
        uploaded.emplace(device).addScene(borrowScene(scene));
        device.finish();
    });

    size_t triangles = 0;
    for (const Mesh& mesh : scene.meshes)
        triangles += mesh.topology == Mesh::Topology::Triangles ? mesh.indices.size() / 3 : 0;
    return {{"triangles", triangles},
            {"instances", scene.instances.size()},
            {"images", scene.images.size()},
            {"parse_ms", parseMs},
            {"upload_ms", uploadMs},
            {"load_ms", parseMs + uploadMs},
            {"processor_ms", 1e3 * static_cast<double>(std::clock() - processorBefore) / CLOCKS_PER_SEC},
            {"peak_memory_bytes", std::max(platform::takePeakMemory(), baselineBytes + 1) - baselineBytes},
            {"gpu_memory_bytes", device.memoryBytes()}};
}

/// A glTF is replicated within one file. Other formats are read once per copy.
Json measureCopies(rhi::Device& device, Options options, uint32_t copies) {
    std::optional<RepeatedGltf> file;
    options.allowedFolders.push_back(
        absolute(options.scene).parent_path()); // The replicated file is in a temporary directory.
    if (const std::string kind = getLowercaseExtension(options.scene); kind == ".gltf" || kind == ".glb")
        options.scene = file.emplace(options.scene, copies).path();
    std::vector<Json> runs(kLoadRuns);
    std::ranges::generate(runs, [&] { return measureLoad(device, options, file ? 1 : copies); });
    return std::ranges::min(runs, {}, [](const Json& run) { return run["load_ms"].get<double>(); });
}

} // namespace

int runBenchLoad(const Options& options) {
    const JsonFile output(options.json);
    Inputs inputs(options); // This load reports errors under the original file name, and warms the page cache.
    inputs.source.scene = {};

    fmt::print("{}, the fastest of {} loads; a ratio of 1 is linear growth\n", describe(inputs.device.info()),
               kLoadRuns);
    fmt::print("copies  triangles images  parse ms upload ms processor ms  peak MiB time ratio memory ratio\n");
    Json rows = Json::array();
    for (const uint32_t copies : {1U, 2U, 5U, 10U}) {
        Json row = {{"copies", copies}};
        row.update(measureCopies(inputs.device, options, copies));
        const auto getNumber = [&](const char* key) { return row[key].get<double>(); };
        const auto ratio = [&](const char* key) {
            return rows.empty() ? 1 : getNumber(key) / (copies * rows[0][key].get<double>());
        };
        row.update({{"time_ratio", ratio("load_ms")}, {"memory_ratio", ratio("peak_memory_bytes")}});
        fmt::print("{:>6} {:>10} {:>6} {:>9.1f} {:>9.1f} {:>12.1f} {:>9.1f} {:>10.2f} {:>12.2f}\n", copies,
                   getNumber("triangles"), getNumber("images"), getNumber("parse_ms"), getNumber("upload_ms"),
                   getNumber("processor_ms"), getNumber("peak_memory_bytes") / (1 << 20), getNumber("time_ratio"),
                   getNumber("memory_ratio"));
        std::fflush(stdout);
        rows.push_back(std::move(row));
    }
    requireNoValidationErrors(inputs.device);
    output.write(rows);
    return 0;
}

} // namespace myriad::app
