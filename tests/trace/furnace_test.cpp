// Scenes whose radiance is known in closed form.
#include "fixture.h"
#include "parity/reference.h"

namespace myriad::test {
namespace {

constexpr Material kClearGlass{.roughness = 0, .transmission = 1, .thickness = 1};

class Furnace : public TraceTest {
protected:
    /// Returns the mean radiance at the center of a sphere. Every scene includes glass, so that all share pipelines.
    vec3 measureSphereRadiance(const Material& material, const TracePanorama* panorama = nullptr) {
        Scene scene{.materials = {kClearGlass}};
        addMesh(scene, createSphere(4), material);
        return computeMean(trace(scene,
                                 {.camera = createOrthoCamera(1.3), .environment = vec3(1), .panorama = panorama},
                                 {.size = uvec2(16), .bounces = 100}, 128));
    }
};

TEST_P(Furnace, NonAbsorbingMaterialsConserveEnergy) {
    const std::map<std::string, Material> materials{
        {"Lambert", createLambertian(vec3(1))},
        {"mirror", {.metallic = 1, .roughness = 0}},
        {"glass", kClearGlass},
        {"frosted glass", {.roughness = 0.1F, .transmission = 1, .thickness = 1}},
        {"paper", {.specular = 0, .diffuseTransmission = 0.5F}}};
    const TracePanorama white(device, Image({8, 4}, vec4(1)));
    for (const auto& [name, material] : materials) {
        EXPECT_TRUE(isNear(measureSphereRadiance(material), vec3(1), 0.003)) << name;
        EXPECT_TRUE(isNear(measureSphereRadiance(material, &white), vec3(1), 0.005)) << name << ", with light sampling";
    }
}

TEST_P(Furnace, RoughGlassGainsNoEnergyAndMatchesWithLightSampling) {
    const TracePanorama white(device, Image({8, 4}, vec4(1)));
    const Material glass{.roughness = 0.5F, .transmission = 1, .thickness = 1};
    const vec3 withoutLightSampling = measureSphereRadiance(glass);
    EXPECT_TRUE(isNear(withoutLightSampling, vec3(0.9), 0.1));
    EXPECT_TRUE(isNear(measureSphereRadiance(glass, &white), withoutLightSampling));
}

TEST_P(Furnace, ASurfaceReflectsTheIntegralOfGltfsBrdf) {
    const dvec3 toEye = glm::normalize(dvec3(2, 0, 1));
    constexpr vec4 kClay(0.8, 0.5, 0.3, 1);
    for (const Material& material :
         {Material{.baseColor = kClay, .roughness = 0.4F},
          Material{.baseColor = kClay, .metallic = 1, .roughness = 0.6F},
          Material{.baseColor = kClay, .metallic = 0.4F, .ior = 2.4F, .specularColor = kClay}}) {
        constexpr int kSteps = 400;
        dvec3 expected(0);
        for (int i = 0; i < kSteps * kSteps; ++i) {
            const dvec2 at = (dvec2(ivec2(i % kSteps, i / kSteps)) + 0.5) / double{kSteps};
            const dvec3 toLight(std::sqrt(1 - at.y * at.y) * dvec2(std::cos(2 * kPi * at.x), std::sin(2 * kPi * at.x)),
                                at.y);
            expected +=
                parity::evaluateBrdf(material, {0, 0, 1}, toEye, toLight) * (at.y * 2 * kPi / (kSteps * kSteps));
        }
        Scene scene{.materials = {kClearGlass}};
        parity::addQuad(scene, {-9, -9, 0}, {18, 0, 0}, {0, 18, 0}, material);
        const PathShot shot{.camera = {.eye = toEye * 5.0, .forward = -toEye, .orthoHeight = 1},
                            .environment = vec3(1)};
        EXPECT_TRUE(isNear(computeMean(trace(scene, shot, {.size = uvec2(16), .bounces = 0}, 128)), expected, 0.002));
    }
}

TEST_P(Furnace, AVolumeAbsorbsByBeersLawFromOutsideAndInside) {
    Scene scene;
    addMesh(scene, createCube(),
            {.roughness = 0,
             .ior = 1,
             .transmission = 1,
             .thickness = 1,
             .attenuationColor = {0.9, 0.5, 0.1},
             .attenuationDistance = 1});
    PathShot shot{.camera = createOrthoCamera(1), .environment = vec3(1)};
    EXPECT_TRUE(isNear(computeMean(trace(scene, shot, {.size = uvec2(8)}, 1)), {0.81, 0.25, 0.01}, 1e-3));
    shot.camera.eye = dvec3(0);
    EXPECT_TRUE(isNear(computeMean(trace(scene, shot, {.size = uvec2(8)}, 1)), {0.9, 0.5, 0.1}, 1e-3));
}

TEST_P(Furnace, EmissiveRoomMatchesGeometricSeries) {
    const vec3 albedo(0.2, 0.5, 0.8);
    Material walls = createLambertian(albedo);
    walls.emissive = vec3(1);
    Scene scene;
    addMesh(scene, createCube(), walls);
    for (const uint32_t bounces : {0, 1, 60}) {
        const vec3 expected = (1.0F - glm::pow(albedo, vec3(static_cast<float>(bounces) + 2))) / (1.0F - albedo);
        EXPECT_TRUE(isNear(computeMean(trace(scene, {}, {.size = uvec2(16), .bounces = bounces}, 256)) / expected,
                           vec3(1), 0.005))
            << bounces;
    }
}

TEST_P(Furnace, PanoramaIrradianceMatchesIntegral) {
    Image sky({64, 32}, vec4(0.1, 0.2, 0.3, 1));
    sky.at(20, 8) = {900, 600, 300, 1};
    dvec3 expected(0);
    for (uint32_t y = 0; y < 16; ++y)
        for (uint32_t x = 0; x < 64; ++x)
            expected += dvec3(sky.at(x, y)) * std::sin((y + 0.5) * kPi / 16) * (kPi / 32 / 64);
    Scene scene{.materials = {kClearGlass}};
    parity::addQuad(scene, {-9, 0, 9}, {18, 0, 0}, {0, 0, -18}, createLambertian(vec3(1)));
    const TracePanorama panorama(device, sky);
    PathShot shot{.camera = {.eye = {0, 1, 0}, .fovDegrees = 1},
                  .environment = vec3(2),
                  .panorama = &panorama,
                  .backdrop = 0.25F};
    shot.camera.lookAt(dvec3(0));
    EXPECT_TRUE(
        isNear(computeMean(trace(scene, shot, {.size = uvec2(16)}, 128)) / vec3(2.0 * expected), vec3(1), 0.005));
    shot.camera.lookAt({0, 2, 0});
    EXPECT_TRUE(isNear(computeMean(trace(scene, shot, {.size = uvec2(16)}, 1)), {0.05, 0.1, 0.15}, 1e-3));
}

ON_EVERY_API(Furnace);

} // namespace
} // namespace myriad::test
