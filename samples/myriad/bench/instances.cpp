// myriad bench instances
#include "commands.h"
#include "diagnostics.h"
#include "parity/inputs.h"
#include "stats.h"

#include <myriad/render/renderer.h>

#include <glm/ext/matrix_transform.hpp>

#include <numeric>

namespace myriad::app {
namespace {

constexpr uint32_t kGridSide = 100;
constexpr uint32_t kInstanceCount = kGridSide * kGridSide;
constexpr uint32_t kMovingCount = 1000;

/// An instance turns, and circles around its grid position at 2 m/s.
dmat4 computeTransform(uint32_t index, double seconds) {
    const double angle = seconds + index;
    const dvec2 cell = dvec2(uvec2(index % kGridSide, index / kGridSide)) - kGridSide / 2.0;
    const dvec3 position(3 * cell.x + 2 * std::cos(angle), 0.5, 3 * cell.y + 2 * std::sin(angle));
    return glm::rotate(glm::translate(dmat4(1), position), angle, dvec3(0, 1, 0));
}

/// Returns a floor, and after it a grid of instances of one cube.
Scene createInstanceField() {
    Scene scene{.directionalLights = {{.direction = {1, -2, 1}}}};
    parity::addQuad(scene, {-160, 0, 160}, {320, 0, 0}, {0, 0, -320});
    Scene faces;
    for (int face = 0; face < 6; ++face) {
        const mat3 axes = face < 3 ? mat3(1) : -mat3(1);
        const int first = face < 3 ? 1 : 2;
        parity::addQuad(faces, dvec3(face < 3 ? -0.5 : 0.5) + dvec3(axes[face % 3]), axes[(face + first) % 3],
                        axes[(face + 3 - first) % 3]);
    }
    Mesh& cube = scene.meshes.emplace_back();
    for (const Instance& face : faces.instances) {
        for (const uint32_t index : faces.meshes[face.mesh].indices) {
            cube.indices.push_back(static_cast<uint32_t>(cube.vertices.size()));
            Vertex& vertex = cube.vertices.emplace_back(faces.meshes[face.mesh].vertices[index]);
            vertex.position = face.worldFromMesh * dvec4(vertex.position, 1);
        }
    }
    for (uint32_t i = 0; i < kInstanceCount; ++i)
        scene.instances.push_back({1, computeTransform(i, 0)});
    return scene;
}

} // namespace

int runBenchInstances(const Options& options) {
    const JsonFile output(options.json);
    rhi::Device device(options.device);
    printDeviceInfo(device.info());
    const Scene source = createInstanceField();
    GpuScene scene(device);
    const SceneIds ids = scene.addScene(borrowScene(source));
    SceneBvh bvh(device, scene);
    LightPool lights(device, {.capacity = 1000});
    const Workload workload(device, lights, source, {.count = 1000});
    ClipmapAssignment assignment(device, lights, {.scene = scene.bounds()});
    Renderer renderer(device, scene, assignment, {.size = options.imageSize(), .deferred = true, .shadows = &bvh});
    Shot shot{.camera = {.eye = {0, 30, 60}}};
    shot.camera.lookAt({0, 0, 0});
    warmUp(device, [&] { renderer.render(shot); });

    // A random subset, so that the moving instances are scattered over both memory and space.
    std::vector<uint32_t> moving(kInstanceCount);
    std::iota(moving.begin(), moving.end(), 0);
    parity::Rng rng(1);
    for (uint32_t i = 0; i < kMovingCount; ++i)
        std::swap(moving[i], moving[i + rng.word() % (kInstanceCount - i)]);
    std::vector<dmat4> transforms(kMovingCount);

    const uint32_t frameCount = options.frames.value_or(device.info().kind == rhi::DeviceKind::Software ? 20 : 600);
    ScopeTimes times;
    for (const std::string phase : {"static", "moving"}) {
        for (uint32_t frame = 0; frame < frameCount; ++frame) {
            for (uint32_t i = 0; i < kMovingCount; ++i)
                transforms[i] = computeTransform(moving[i], frame / kFramesPerSecond);
            const auto move = [&] {
                for (uint32_t i = 0; i < kMovingCount; ++i)
                    scene.setTransform(ids.instances[1 + moving[i]], transforms[i]);
                bvh.update();
            };
            if (phase == "moving")
                times["move_cpu"].push_back(measureMilliseconds(move));
            ScopeTimes gpuTimes;
            sampleScopes(
                device, 1,
                [&] {
                    const auto scope = device.commands().scope("frame");
                    times[phase + "_frame_cpu"].push_back(measureMilliseconds([&] { renderer.render(shot); }));
                },
                gpuTimes);
            times[phase + "_frame_gpu"].push_back(gpuTimes.at("frame").front());
        }
    }
    requireNoValidationErrors(device);

    fmt::print("{} of {} instances move, over {} frames with shadows\n", kMovingCount, kInstanceCount, frameCount);
    fmt::print("ms                 median     mean    worst\n");
    Json results = describeDevice(device.info());
    for (const auto& [name, samples] : times) {
        const double mean = std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
        results[name + "_ms"] = {
            {"median", computeMedian(samples)}, {"mean", mean}, {"worst", computeQuantile(samples, 1)}};
        fmt::print("{:<16} {:8.3f} {:8.3f} {:8.3f}\n", name, computeMedian(samples), mean, computeQuantile(samples, 1));
    }
    output.write(results);
    return 0;
}

} // namespace myriad::app
