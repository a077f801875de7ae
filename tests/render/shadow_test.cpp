// Deferred shading, and shadows in both raster renderers.
#include "support/files.h"
#include "support/rendering.h"

#include <myriad/scene/load.h>

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {
namespace {

void addCube(Scene& scene, const dvec3& corner, float side) {
    for (int axis = 0; axis < 3; ++axis) {
        const mat3 edges(side);
        parity::addQuad(scene, corner, edges[(axis + 2) % 3], edges[(axis + 1) % 3]);
        parity::addQuad(scene, corner + dvec3(edges[axis]), edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
    }
}

/// With cubes, thin slats, and a panel with holes.
Scene createClutteredRoom() {
    Scene scene = createRoom();
    parity::Rng rng(1);
    for (int i = 0; i < 12; ++i) {
        addCube(scene, rng.within({{-3, -0.1, -3.5}, {3, 0.6, 1}}), static_cast<float>(rng.between(0.1, 0.7)));
        parity::addQuad(scene, rng.within({{-3, 0, -3}, {3, 0.5, 1}}), 0.1 * rng.direction(), {0.3, 2, 0.1},
                        {.doubleSided = true});
    }
    ByteImage& stripes = scene.images.emplace_back(uvec2(64), glm::u8vec4(255));
    for (uint32_t i = 0; i < stripes.pixels.size(); ++i)
        stripes.pixels[i].a = i % 16 < 8 ? 0 : 255;
    parity::addQuad(scene, {-2, 3, -2}, {4, 0, 0}, {0, 0, 3},
                    {.alphaCutoff = 0.5F, .doubleSided = true, .baseColorMap = Map()});
    return scene;
}

class Shadows : public RenderTest {
protected:
    double measureImageError(const Scene& scene, const std::string& arguments, const Image& expected,
                             uint32_t blocks = 1) {
        return compareImages(meansOfBlocks(render(scene, arguments).image, blocks), meansOfBlocks(expected, blocks))
            .meanError;
    }

    static inline const std::string kShadowed = "--renderer deferred --shadows on ";
};

TEST_P(Shadows, DeferredEqualsForwardWithoutThem) {
    for (const Scene& scene : {loadScene("atrium"), parity::createShowroom()}) {
        const std::string lights = "--lights 2k --environment 0.1,0.1,0.2";
        EXPECT_LT(measureImageError(scene, lights + " --renderer deferred", render(scene, lights).image), 0.005);
    }
}

TEST_P(Shadows, TileLightsChangeNothingEvenWhereListsOverflowTheTile) {
    const std::string arguments = "--renderer deferred --lights 3k --workload crowd --cell-pixels 64 --size 64x36 ";
    EXPECT_LT(measureImageError(createRoom(), arguments + "--tile-lights on", render(createRoom(), arguments).image),
              1e-5);
}

TEST_P(Shadows, MatchThePathTracersDirectLightInBothRenderers) {
    Scene scene = createClutteredRoom();
    scene.directionalLights = {{.direction = {0.3, -1, -0.4}, .illuminance = vec3(0.5F)}};
    const Image expected = render(scene, "--lights 300 --renderer path --bounces 0 --filter point --spp 96").image;
    const Image deferred = render(scene, kShadowed + "--lights 300").image;
    const double error = measureImageError(scene, kShadowed + "--lights 300", expected, 4);
    EXPECT_LT(error, 0.03);
    EXPECT_LT(error, measureImageError(scene, "--renderer deferred --lights 300", expected, 4) / 2);
    EXPECT_LT(measureImageError(scene, "--lights 300 --shadows on", deferred), 0.005);
}

TEST_P(Shadows, DoNotDependOnTheResolutionAndAreExactWithinTheBudget) {
    Scene scene = createClutteredRoom();
    scene.instances.pop_back(); // Its mask is sampled as finely as the voxels.
    scene.lights = parity::createRandomLights(4, {{-3, 1, -2}, {3, 3, 3}}, {8, 12});
    const Image expected = render(scene, kShadowed + "--assign brute").image;
    for (const char* resolution : {"3", "40", "700"})
        EXPECT_LT(measureImageError(scene, kShadowed + "--shadow-resolution " + resolution, expected), 0.01)
            << resolution;
}

TEST_P(Shadows, ASealedLightLightsNothingAndAnOpenFloorHasNoAcneAtAnyScale) {
    for (const auto& [scale, shift] : {std::pair(1.0, 0.0), {100, 0}, {0.001, 0}, {1, 1e5}}) {
        const dmat4 placementTransform =
            glm::scale(glm::rotate(glm::translate(dmat4(1), dvec3(shift)), 0.3, {1, 2, 3}), dvec3(scale));
        const auto transformScene = [&, size = scale](Scene scene, const dvec3& light) {
            for (Instance& instance : scene.instances)
                instance.worldFromMesh = placementTransform * instance.worldFromMesh;
            scene.lights = {{.position = placementTransform * dvec4(light, 1),
                             .intensity = vec3(10),
                             .range = static_cast<float>(20 * size)}};
            scene.cameras[0].eye = placementTransform * dvec4(scene.cameras[0].eye, 1);
            scene.cameras[0].lookAt(placementTransform[3]);
            return scene;
        };
        Scene boxed = createRoom();
        addCube(boxed, {-0.5, 0.4, -0.5}, 0.5);
        boxed = transformScene(boxed, {-0.2, 0.6, -0.3});
        boxed.lights.resize(9, Light(boxed.lights[0])); // More than are traced, and all as bright.
        EXPECT_EQ(computeEnergy(render(boxed, kShadowed).image), 0) << scale << " at " << shift;

        Scene open = createRoom();
        open.instances.pop_back();
        open = transformScene(open, {3, 0.05, -3});
        const Image unshadowed = render(open, "--renderer deferred").image;
        EXPECT_GT(computeEnergy(unshadowed), 0);
        EXPECT_LT(measureImageError(open, kShadowed, unshadowed), 1e-5) << scale << " at " << shift;
    }
}

TEST_P(Shadows, AFineModelInOneVoxelCastsTheSameShadow) {
    Scene scene = createRoom();
    parity::Rng rng(2);
    for (int i = 0; i < 1500; ++i)
        parity::addQuad(scene, rng.within({{-1, 1, -1}, {0, 1.5, 0}}), 0.04 * rng.direction(), 0.04 * rng.direction());
    scene.lights = {{.position = {-0.5, 2.5, -1}, .intensity = vec3(5), .range = 9}};
    const std::string below = "--eye=0,0.8,2 --target=-0.5,0,0 --size 64x36 ";
    const Image expected = render(scene, kShadowed + below + "--shadow-resolution 300").image;
    EXPECT_LT(measureImageError(scene, kShadowed + below + "--shadow-resolution 2", expected), 0.005);
    EXPECT_GT(measureImageError(scene, below + "--renderer deferred", expected), 0.1);
}

// A hidden light brightens, and passes two that are seen.
TEST_P(Shadows, AreContinuousWhenLightsSwapRanks) {
    Scene scene = createRoom();
    addCube(scene, {-1.5, 1, -0.5}, 1);
    scene.lights = {{.position = {-1, 1.5, 0}, .range = 9},
                    {.position = {1, 1.5, 0}, .range = 9},
                    {.position = {0, 1.5, 1}, .intensity = vec3(2), .range = 9}};
    std::vector<float> seen;
    for (int step = -10; step <= 30; ++step) {
        scene.lights[0].intensity = vec3(std::exp2(static_cast<float>(step) / 20));
        seen.push_back(
            render(scene,
                   kShadowed + "--size 1x1 --fov 1 --eye=0,1,3 --target=0,0,0 --shadow-resolution 8 --shadow-rays 2")
                .image.pixels[0]
                .g);
    }
    for (size_t i = 1; i < seen.size(); ++i)
        EXPECT_NEAR(seen[i] / seen[i - 1], 1, 0.1) << i;
    EXPECT_GT(seen.back(), 0);
}

TEST_P(Shadows, TooManyTrianglesAreRejectedEarly) {
    Scene scene = createRoom();
    scene.meshes[0].indices.resize(size_t{3} << 12U);
    scene.instances.resize(1U << 12U);
    EXPECT_TRUE(failsWith([&] { ShadowGrid(device, scene); }, "too many to cast shadows"));
}

ON_EVERY_API(Shadows);

} // namespace
} // namespace myriad::test
