#include "fixture.h"

namespace myriad::test {
namespace {

class LightEditing : public RenderTest {};

TEST_P(LightEditing, LightsReadBackAsTheyWereSet) {
    const dvec3 origin(1000, 0, 0);
    std::vector<Light> lights = parity::createRandomLights(200, {origin - 5.0, origin + 5.0}, {0.1, 10});
    lights[0].range = 0;
    lights[1].castsShadows = lights[2].castsShadows = false;
    LightPool pool(device, {.capacity = 100, .origin = origin});
    for (const Light& light : lights) {
        pool.growCapacity(pool.count() == 100 ? 200 : 0);
        pool.add(light);
    }
    pool.setEnabled(3, false);
    const std::vector<Light> actual = pool.read(0, 200);
    for (size_t i = 0; i < lights.size(); ++i) {
        SCOPED_TRACE(i);
        EXPECT_LT(glm::distance(actual[i].position, lights[i].position), 1e-6);
        EXPECT_TRUE(isNear(actual[i].intensity, lights[i].intensity, 1e-5 * getMaxComponent(lights[i].intensity)));
        EXPECT_EQ(actual[i].range, lights[i].range);
        EXPECT_EQ(actual[i].castsShadows, lights[i].castsShadows);
        EXPECT_NEAR(actual[i].outerDegrees, lights[i].outerDegrees, 0.5);
        EXPECT_TRUE(lights[i].outerDegrees >= 180 ||
                    isNear(actual[i].direction, glm::normalize(lights[i].direction), 1e-3));
    }
}

TEST_P(LightEditing, AStaleIdIsAnErrorEvenAfterItsIndexIsReused) {
    LightPool pool(device, {.capacity = 4});
    std::set<LightId> ids;
    for (int i = 0; i < 4000; ++i) {
        const LightId id = pool.add({});
        ASSERT_TRUE(ids.insert(id).second);
        pool.remove(id);
    }
    const LightId current = pool.add({.intensity = vec3(2)});
    EXPECT_EQ(std::ranges::count_if(ids, [&](LightId id) { return pool.contains(id); }), 0);
    const LightId stale = current - kMaxLights;
    ASSERT_EQ(getLightIndex(stale), getLightIndex(current));
    EXPECT_TRUE(failsWith([&] { pool.set(stale, {}); }, "stale light ID"));
    EXPECT_TRUE(failsWith([&] { pool.remove(stale); }, "stale light ID"));
    EXPECT_TRUE(failsWith([&] { pool.read(stale); }, "stale light ID"));
    EXPECT_TRUE(failsWith([&] { pool.setActive({&stale, 1}); }, "stale light ID"));
    EXPECT_EQ(pool.getId(getLightIndex(stale)), current);
    EXPECT_EQ(pool.read(current).intensity, vec3(2));
    for (int i = 0; i < 3; ++i)
        pool.add({});
    EXPECT_EQ(pool.count(), 4);

    RenderScene scene(device);
    const LightId beforeReset = scene.addLight({});
    scene.resetLights(10, 0.01F);
    EXPECT_EQ(getLightIndex(scene.addLight({})), getLightIndex(beforeReset));
    EXPECT_FALSE(scene.getLights().contains(beforeReset));
}

TEST_P(LightEditing, EachLightCanOptOutOfShadowsInEveryRenderer) {
    // The square hides all four lights from the origin. Only the red one and the blue one may pass.
    Scene source = createFloorAndSquare();
    source.lights = {{.position = {2, 2, 0}, .intensity = {8, 0, 0}, .castsShadows = false},
                     {.position = {2, 2, 0}, .intensity = {0, 8, 0}}};
    source.directionalLights = {{.direction = {-1, -1, 0}, .illuminance = {0, 0, 1}, .castsShadows = false},
                                {.direction = {-1, -1, 0}, .illuminance = {0, 1, 0}}};
    const auto expected = static_cast<float>(std::sqrt(0.5) / kPi);
    for (const char* options :
         {"forward --shadows on", "deferred --shadows on --shadow-structure grid",
          "deferred --shadows on --assign brute", "voxel --resolution 128 --bounces 0", "path --bounces 0 --spp 256"}) {
        const Image image = render(source, std::string("--size 64x48 --renderer ") + options).image;
        EXPECT_TRUE(isNear(image.at(32, 24), {expected, 0, expected}, 0.035)) << options;
        EXPECT_EQ(image.at(32, 24).g, 0) << options;
    }
}

TEST_P(LightEditing, DenseLightsKeepTheirShadowFlagsWhenTheyMerge) {
    Scene source = createFloorAndSquare();
    parity::Rng rng(1);
    for (int i = 0; i < 6000; ++i)
        source.lights.push_back({.position = rng.within({{1.9, 1.9, -0.1}, {2.1, 2.1, 0.1}}),
                                 .intensity = i % 2 == 0 ? vec3(8, 0, 0) / 3000.0F : vec3(0, 8, 0) / 3000.0F,
                                 .castsShadows = i % 2 == 1});
    const Image image = render(source, "--size 64x48 --renderer deferred --shadows on").image;
    EXPECT_TRUE(isNear(image.at(32, 24), dvec3(std::sqrt(0.5) / kPi, 0, 0), 0.03));
    EXPECT_NEAR(image.at(54, 24).g / image.at(54, 24).r, 1, 0.03);
}

ON_EVERY_API(LightEditing);

} // namespace
} // namespace myriad::test
