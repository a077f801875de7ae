// Comparisons with Blender's Cycles, and between equivalent ways to render one image.
#include "fixture.h"

#include <myriad/core/image_file.h>
#include <myriad/scene/load.h>

namespace myriad::test {
namespace {

class PathReference : public TraceTest {
protected:
    void expectMatchesCycles(const std::string& room, uint32_t samples) {
        const Scene scene = loadScene(getDataDirectory() / "reference" / (room + ".gltf"));
        const Image expected = readImage(getDataDirectory() / "reference" / (room + ".pfm"));
        const Image actual =
            trace(scene, {.camera = scene.cameras[0]}, {.size = expected.size, .bounces = 64}, samples);
        const ImageDifference difference = compareImages(meansOfBlocks(actual, 8), meansOfBlocks(expected, 8));
        fmt::print("{}: mean error {:.2f}%, energy {:.2f}%\n", room, 100 * difference.meanError,
                   100 * difference.energyError);
        EXPECT_LE(difference.meanError, 0.015);
        EXPECT_LE(std::abs(difference.energyError), 0.005);
    }
};

TEST_P(PathReference, TheDiffuseRoomMatchesCycles) {
    SKIP_WITHOUT_DATA("reference");
    expectMatchesCycles("room-diffuse", 32);
}

TEST_P(PathReference, TheRoomWithAMirrorAndGlassMatchesCycles) {
    SKIP_WITHOUT_DATA("reference");
    expectMatchesCycles("room-specular", 128);
}

Scene createLitRoom() {
    Scene scene = createRoom();
    parity::addQuad(scene, {-1, 3, -1}, {2, 0, 0}, {0, 0, 2}, {.emissive = vec3(5)});
    return scene;
}

TEST_P(PathReference, AllSchedulesProduceTheSameImage) {
    const Scene scene = createLitRoom();
    const auto renderImage = [&](Schedule schedule) {
        return trace(scene, {.camera = scene.cameras[0], .environment = vec3(0.2)},
                     {.size = {45, 27}, .schedule = schedule}, 8);
    };
    const Image expected = renderImage(Schedule::Wavefront);
    EXPECT_GT(computeMean(expected).r, 0.1);
    EXPECT_EQ(renderImage(Schedule::SortedWavefront).pixels, expected.pixels);
    EXPECT_LT(compareImages(renderImage(Schedule::Megakernel), expected).meanError, 1e-3);
}

TEST_P(PathReference, SampleRangesAverageToTheirUnionWithoutAllocating) {
    const Scene scene = createLitRoom();
    const TraceScene traced(device, scene);
    LightPool lights(device, {});
    PathTracer tracer(device, traced, lights, {.size = {520, 260}, .bounces = 1}); // More than one band.
    const auto renderImage = [&](uint32_t first, std::initializer_list<uint32_t> counts) {
        tracer.restart({.camera = scene.cameras[0]}, first);
        const size_t memory = device.memoryBytes();
        for (const uint32_t count : counts)
            tracer.addSamples(count);
        EXPECT_EQ(device.memoryBytes(), memory);
        return device.read(tracer.radiance());
    };
    const Image whole = renderImage(0, {1, 1});
    const Image second = renderImage(1, {1});
    Image mean = renderImage(0, {1});
    EXPECT_GT(compareImages(mean, second).meanError, 0.01);
    Image variance(mean.size);
    for (size_t i = 0; i < mean.pixels.size(); ++i) {
        const float difference = glm::dot(vec3(mean.pixels[i] - second.pixels[i]), {0.2126, 0.7152, 0.0722});
        variance.pixels[i].r = difference * difference / 4;
        mean.pixels[i] = (mean.pixels[i] + second.pixels[i]) / 2.0F;
    }
    EXPECT_LT(compareImages(mean, whole).meanError, 1e-6);
    renderImage(0, {2});
    EXPECT_LT(compareImages(device.read(tracer.variance()), variance).meanError, 1e-3);
}

ON_EVERY_API(PathReference);

} // namespace
} // namespace myriad::test
