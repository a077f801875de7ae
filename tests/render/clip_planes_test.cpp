#include "support/rendering.h"

namespace myriad::test {
namespace {

class ClipPlanes : public RenderTest {
protected:
    /// Returns the distance that the centre pixel sees, of three walls at 1, 3 and 5 m. It is 0 for none.
    float measureDistance(const Camera& camera, const std::string& renderer) {
        Scene scene{.cameras = {camera}};
        for (const double z : {-1, -3, -5})
            parity::addQuad(scene, {-2, -2, z}, {4, 0, 0}, {0, 4, 0});
        return render(scene, "--size 5x5 --show depth --resolution 128 --renderer " + renderer).image.at(2, 2).r;
    }
};

TEST_P(ClipPlanes, ApplyInEveryRenderer) {
    constexpr double kVoxelTolerance = 0.07;
    for (const char* renderer : {"forward", "deferred", "path", "voxel", "voxel --traversal greedy-mesh"}) {
        for (const double orthoHeight : {0, 1}) {
            SCOPED_TRACE(fmt::format("{}, orthoHeight {}", renderer, orthoHeight));
            const auto measure = [&](double nearDistance, double farDistance) {
                return measureDistance(
                    {.orthoHeight = orthoHeight, .nearDistance = nearDistance, .farDistance = farDistance}, renderer);
            };
            EXPECT_NEAR(measure(0.1, 100), 1, kVoxelTolerance);
            EXPECT_NEAR(measure(2, 4), 3, kVoxelTolerance);
            EXPECT_NEAR(measure(3.5, 100), 5, kVoxelTolerance);
            EXPECT_EQ(measure(1.5, 2.5), 0);
            EXPECT_EQ(measure(0.1, 0.5), 0);
            EXPECT_EQ(measure(6, 100), 0);
        }
    }
}

TEST_P(ClipPlanes, DoNotChangeTheLightOfWhatRemains) {
    Scene scene = createRoom();
    const std::string arguments = "--size 64x36 --lights 200 --shadows on";
    const Image expected = render(scene, arguments + " --assign brute").image;
    scene.cameras[0].farDistance = glm::length(scene.cameras[0].eye);
    const Image image = render(scene, arguments).image;
    Image masked = expected;
    for (size_t i = 0; i < masked.pixels.size(); ++i)
        masked.pixels[i] *= image.pixels[i].a;
    EXPECT_LT(computeEnergy(masked), 0.9 * computeEnergy(expected));
    EXPECT_GT(computeEnergy(masked), 0);
    EXPECT_LT(compareImages(image, masked).meanError, 0.01);
}

ON_EVERY_API(ClipPlanes);

} // namespace
} // namespace myriad::test
