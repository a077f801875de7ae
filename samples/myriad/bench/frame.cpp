// myriad bench frame
#include "commands.h"
#include "diagnostics.h"
#include "setup/inputs.h"
#include "stats.h"

#include <fmt/format.h>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/gtc/quaternion.hpp>

namespace myriad::app {
namespace {

/// `progress` runs from 0 to 1.
Camera interpolateCamera(std::span<const Pose> poses, const SceneContext& sceneContext, double progress) {
    Camera camera = sceneContext.shot.camera;
    if (poses.size() > 1) {
        const double position = progress * static_cast<double>(poses.size() - 1);
        const size_t segment = std::min(static_cast<size_t>(position), poses.size() - 2);
        const double fraction = position - static_cast<double>(segment);
        const auto getOrientation = [&](const Pose& pose) {
            camera.eye = pose.eye;
            camera.lookAt(pose.target);
            return glm::quatLookAt(glm::normalize(camera.forward), camera.up);
        };
        const glm::dquat rotation =
            glm::slerp(getOrientation(poses[segment]), getOrientation(poses[segment + 1]), fraction);
        camera.eye = glm::mix(poses[segment].eye, poses[segment + 1].eye, fraction);
        camera.forward = rotation * dvec3(0, 0, -1);
        camera.up = rotation * dvec3(0, 1, 0);
        return camera;
    }
    const glm::dquat rotation = glm::angleAxis(2 * kPi * progress, dvec3(0, 1, 0));
    const dvec3 pivot = sceneContext.containsEye() ? camera.eye : sceneContext.bounds.centre();
    camera.eye = pivot + rotation * (camera.eye - pivot);
    camera.forward = rotation * camera.forward;
    camera.up = rotation * camera.up;
    return camera;
}

Json summarizeTimes(const std::vector<double>& times) {
    return {
        {"median", computeMedian(times)}, {"p99", computeQuantile(times, 0.99)}, {"worst", computeQuantile(times, 1)}};
}

} // namespace

int runBenchFrame(const Options& given) {
    validateRendererOptions(given);
    const JsonFile output(given.json);
    Inputs inputs(given);
    rhi::Device& device = inputs.device;
    Options options = adaptToDevice(device.info(), given);
    if (!options.bench.poses.empty()) {
        options.view.eye = options.bench.poses.front().eye;
        options.view.target = options.bench.poses.front().target;
    }
    SceneContext sceneContext(device, inputs.source.scene, options, inputs.source.getGrid());
    ViewContext viewContext(sceneContext, options);
    const uint32_t frames = options.frames.value_or(device.info().kind == rhi::DeviceKind::Software ? 10 : 300);
    const auto submitFrame = [&](uint32_t frame) {
        viewContext.shot.camera =
            interpolateCamera(options.bench.poses, sceneContext, frame / std::max(frames - 1.0, 1.0));
        viewContext.recordFrame((frames - frame) / kFramesPerSecond);
        device.submit();
    };
    printDeviceInfo(device.info());
    viewContext.renderFrames(1);
    warmUp(device, [&] { viewContext.recordFrame(); });

    ScopeTimes passes;
    const double wallMs = measureMilliseconds([&] {
        sampleScopes(
            device, kPassLevels,
            [&] {
                for (uint32_t frame = 0; frame < frames; ++frame)
                    submitFrame(frame);
            },
            passes);
    });
    // Repeat the path with an idle GPU before each frame, so that CPU times exclude GPU waits.
    std::vector<double> cpu;
    for (uint32_t frame = 0; frame < frames; ++frame) {
        cpu.push_back(measureMilliseconds([&] { submitFrame(frame); }));
        device.finish();
        viewContext.requireComplete();
    }
    requireNoValidationErrors(device);

    Json statistics = collectStats(viewContext, passes);
    statistics["frames"] = frames;
    statistics["frames_per_second"] = 1000 * frames / wallMs;
    fmt::print("{}x{}, {} lights, {} frames at {:.1f} per second\n", options.imageSize().x, options.imageSize().y,
               viewContext.lights.count(), frames, 1000 * frames / wallMs);
    fmt::print("ms         median     99th    worst\n");
    passes["cpu"] = cpu;
    for (const auto& [name, times] : passes) {
        const Json& summary = statistics["along_path_ms"][name] = summarizeTimes(times);
        fmt::print("{:<8} {:8.3f} {:8.3f} {:8.3f}\n", name, summary["median"].get<double>(),
                   summary["p99"].get<double>(), summary["worst"].get<double>());
    }
    output.write(statistics);
    return 0;
}

} // namespace myriad::app
