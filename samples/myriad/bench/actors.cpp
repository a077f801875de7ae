// myriad bench actors
#include "commands.h"
#include "diagnostics.h"
#include "parity/inputs.h"
#include "setup/scene_source.h"
#include "stats.h"

#include <myriad/core/image_file.h>

#include <glm/ext/matrix_transform.hpp>

namespace myriad::app {
namespace {

constexpr double kSpacingMetres = 1.5;

/// A square grid of copies of a model, each 1 m long, which walk in circles and play different clips at different
/// times.
class Crowd {
public:
    Crowd(RenderScene& scene, const Scene& model, uint32_t count)
        : animator_(scene.getAnimator()), clipCount_(static_cast<uint32_t>(model.rig.clips.size())),
          rowLength_(static_cast<uint32_t>(std::ceil(std::sqrt(count)))) {
        const Bounds bounds = model.bounds();
        normalizedFromModel_ = glm::translate(glm::scale(dmat4(1), dvec3(1 / getMaxComponent(bounds.size()))),
                                              -dvec3(bounds.centre().x, bounds.min.y, bounds.centre().z));
        for (uint32_t i = 0; i < count; ++i)
            actors_.push_back(scene.addActor(borrowScene(model), computeTransform(i, 0)));
    }

    void animate(double seconds) {
        for (uint32_t i = 0; i < actors_.size(); ++i) {
            animator_.setTransform(actors_[i], computeTransform(i, seconds));
            animator_.setPlayback(actors_[i], {{i % clipCount_, seconds + 0.37 * i}});
        }
    }

    double getHalfWidth() const { return kSpacingMetres * (rowLength_ + 1) / 2; }

private:
    dmat4 computeTransform(uint32_t index, double seconds) const {
        const dvec2 centre =
            kSpacingMetres * (dvec2(uvec2(index % rowLength_, index / rowLength_)) - (rowLength_ - 1) / 2.0);
        const double cosine = std::cos(seconds + index);
        const double sine = std::sin(seconds + index);
        return dmat4({cosine, 0, sine, 0}, {0, 1, 0, 0}, {-sine, 0, cosine, 0},
                     {centre.x + 0.4 * cosine, 0, centre.y + 0.4 * sine, 1}) *
               normalizedFromModel_;
    }

    Animator& animator_;
    uint32_t clipCount_, rowLength_;
    dmat4 normalizedFromModel_{1};
    std::vector<ActorId> actors_;
};

} // namespace

int runBenchActors(const Options& options) {
    const JsonFile output(options.json);
    const Scene model = loadSceneSource(options, {}).scene;
    if (model.rig.clips.empty())
        throw Error("{}: it has no animations", options.scene.string());
    rhi::Device device(options.device);
    printDeviceInfo(device.info());
    const uint32_t lightCount = options.lights.value_or(100'000);
    RenderScene scene(device, Scene(), {.extraLightCapacity = lightCount});
    Crowd crowd(scene, model, options.bench.actorCount);
    const double half = crowd.getHalfWidth();
    Scene floor;
    parity::addQuad(floor, {-half, 0, half}, {2 * half, 0, 0}, {0, 0, -2 * half});
    scene.addScene(floor);
    Workload workload(device, scene.getLights(), floor,
                      {WorkloadKind::Uniform, lightCount, options.seed, Bounds{{-half, 0, -half}, {half, 3, half}}});
    RenderView view(scene, {.size = options.imageSize(), .renderer = RendererKind::Deferred});
    Shot shot{.camera = {.eye = {0, 0.9 * half, 1.7 * half}}};
    shot.camera.lookAt({0, 0, 0.2 * half});

    double seconds = 0;
    const auto recordFrame = [&] {
        const auto scope = device.commands().scope("frame");
        seconds += 1 / kFramesPerSecond;
        workload.move(seconds);
        crowd.animate(seconds);
        view.render(shot);
    };
    recordFrame();
    device.finish();
    warmUp(device, recordFrame);
    const uint32_t frameCount = options.frames.value_or(device.info().kind == rhi::DeviceKind::Software ? 5 : 300);
    ScopeTimes times;
    sampleScopes(
        device, kPassLevels,
        [&] {
            for (uint32_t frame = 0; frame < frameCount; ++frame) {
                recordFrame();
                device.submit();
            }
        },
        times);
    // The GPU is idle before each of these frames, so that their times exclude waits.
    for (uint32_t frame = 0; frame < frameCount; ++frame) {
        times["cpu"].push_back(measureMilliseconds([&] {
            recordFrame();
            device.submit();
        }));
        device.finish();
    }
    requireNoValidationErrors(device);

    fmt::print("{} actors under {} lights, deferred with shadows, over {} frames\n", options.bench.actorCount,
               lightCount, frameCount);
    Json results = describeDevice(device.info());
    results["median_ms"] = computeMedians(times);
    fmt::print("ms         median     99th\n");
    for (const auto& [name, samples] : times)
        fmt::print("{:<8} {:8.3f} {:8.3f}\n", name, computeMedian(samples), computeQuantile(samples, 0.99));
    output.write(results);
    if (!options.output.empty())
        writeImage(options.output,
                   imageFormatOf(options.output) == ImageFormat::Png ? view.readDisplay() : view.readLinear());
    return 0;
}

} // namespace myriad::app
