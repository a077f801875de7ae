#include "cases/scenes.h"
#include "support/rendering.h"

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {
namespace {

class SealedRoom : public RenderTest {
protected:
    /// Returns the energy in a room of 5 m whose floor is a sunlit plane of `groundSize` metres, all under `transform`.
    double measureLeak(float groundSize, const dmat4& transform) {
        Scene scene{
            .directionalLights = {{.direction = transform * dvec4(0.6, -0.7, 0.36, 0), .illuminance = vec3(1000)}}};
        app::addBox(scene, {{-2.5, -0.01, -2.5}, {2.5, 3, 2.5}}, {.doubleSided = true});
        parity::addQuad(scene, dvec3(-0.4, 0, 0.55) * double{groundSize}, {groundSize, 0, 0}, {0, 0, -groundSize},
                        {.doubleSided = true});
        for (Instance& instance : scene.instances)
            instance.worldFromMesh = transform * instance.worldFromMesh;
        Camera& camera = scene.cameras.emplace_back(Camera{.eye = transform * dvec4(0, 1.5, 0, 1), .fovDegrees = 110});
        camera.lookAt(transform * dvec4(-1, 0.8, -1, 1));
        const Image image = render(scene, "--renderer path --size 96x64 --spp 8").image;
        EXPECT_EQ(std::ranges::count(image.pixels, 1.0F, &vec4::a), image.pixels.size());
        return computeEnergy(image);
    }
};

TEST_P(SealedRoom, IsBlackOnAGroundPlaneOfAnySize) {
    for (const float groundSize : {20.0F, 1000.0F, 50'000.0F})
        EXPECT_EQ(measureLeak(groundSize, dmat4(1)), 0) << groundSize;
}

TEST_P(SealedRoom, IsBlackOnASlope) {
    for (const float groundSize : {20.0F, 3000.0F})
        EXPECT_EQ(measureLeak(groundSize, glm::rotate(dmat4(1), 0.5, {1, 2, 3})), 0) << groundSize;
}

ON_EVERY_API(SealedRoom);

} // namespace
} // namespace myriad::test
