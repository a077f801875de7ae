// Scenes that stress numerical robustness.
#include "fixture.h"

namespace myriad::test {
namespace {

using HardScene = TraceTest;

dmat4 makeBoxTransform(const dvec3& centre, double size) {
    return glm::scale(glm::rotate(glm::translate(dmat4(1), centre), 0.5, {1, 3, 0}), dvec3(size));
}

/// Creates a closed room with an emitter, a metal box and a glass box. If `instanced`, each has a second instance
/// outside; otherwise they are flattened. One more box is always instanced, so that both scenes share pipelines.
Scene createFurnishedRoom(bool instanced, double furnitureSign = 1) {
    Scene scene;
    addMesh(scene, createCube(), createLambertian(vec3(0.7)));
    addMesh(scene, createCube(), {.emissive = vec3(10), .specular = 0},
            makeBoxTransform({0, 0.7, 0}, 0.15 * furnitureSign));
    addMesh(scene, createCube(), {.metallic = 1, .roughness = 0.3F},
            makeBoxTransform({-0.4, -0.4, -0.4}, 0.25 * furnitureSign));
    addMesh(scene, createCube(), {.roughness = 0, .transmission = 1, .thickness = 1, .attenuationColor = vec3(0.5)},
            makeBoxTransform({0.4, -0.4, -0.3}, 0.25 * furnitureSign));
    addMesh(scene, createCube(), {}, makeBoxTransform({3, 0, 0}, 0.1));
    for (uint32_t mesh = instanced ? 0 : 4; mesh <= 4; ++mesh)
        scene.instances.push_back({mesh, makeBoxTransform({3, 0, 0}, 0.15)});
    scene.cameras = {{.eye = {0, 0, 0.9}, .fovDegrees = 90}};
    return scene;
}

std::vector<dmat4> createExtremeTransforms() {
    const dmat4 rotation = glm::rotate(dmat4(1), 1.0, {1, 2, 3});
    std::vector<dmat4> transforms;
    for (const double scale : {100.0, 0.001})
        for (const dvec3 position : {dvec3(0), dvec3(1e5, -1e5, 1e5)})
            transforms.push_back(glm::scale(glm::translate(dmat4(1), position), dvec3(scale)) * rotation);
    return transforms;
}

TEST_P(HardScene, NoLightLeaksAtAnyScaleOrPosition) {
    for (const bool instanced : {false, true}) {
        Scene room = createFurnishedRoom(instanced);
        room.materials[1].emissive = {1, 0, 0};
        room.directionalLights = {{.direction = {1, -2, 1}, .illuminance = {0, 1e6, 0}}};
        for (const dmat4& transform : createExtremeTransforms()) {
            const Scene scene = transformScene(room, transform);
            const vec3 mean = computeMean(
                trace(scene, {.camera = scene.cameras[0], .environment = {0, 0, 1e6}}, {.size = uvec2(32)}, 16));
            EXPECT_GT(mean.r, 0.01);
            EXPECT_EQ(mean.g + mean.b, 0);
        }
    }
}

// A convex body never shadows itself, so any self-intersection darkens a pixel.
TEST_P(HardScene, NoSelfIntersectionAtAnyScaleOrPosition) {
    Scene room = createFurnishedRoom(true);
    for (const bool instanced : {false, true}) {
        Scene body = room;
        addMesh(body, createSphere(1), createLambertian(vec3(0.5)));
        body.instances = {
            body.instances.back(), {1, makeBoxTransform({0, 0, 0}, 0.1)}, {1, makeBoxTransform({0, 0, 0}, 0.2)}};
        if (instanced)
            body.instances.push_back({5, makeBoxTransform({0, 0, 0}, 0.3)});
        body.cameras = {{.eye = {20, 10, 20}, .forward = {-2, -1, -2}, .fovDegrees = 1.5}};
        for (const dmat4& transform : createExtremeTransforms()) {
            const Scene scene = transformScene(body, transform);
            const Image image = trace(scene, {.camera = scene.cameras[0], .environment = vec3(1)},
                                      {.size = uvec2(32), .bounces = 0}, 16);
            EXPECT_TRUE(isNear(computeMean(image), vec3(0.5), 1e-5)); // One lost sample would be 3e-5.
        }
    }
}

TEST_P(HardScene, RadianceIsInvariantToScaleAndPosition) {
    const auto measureMeanRadiance = [&](const Scene& scene) {
        return computeMean(trace(scene, {.camera = scene.cameras[0]}, {.size = uvec2(32)}, 16));
    };
    const Scene room = createFurnishedRoom(true);
    const vec3 expected = measureMeanRadiance(transformScene(room, glm::rotate(dmat4(1), 1.0, {1, 2, 3})));
    for (const dmat4& transform : createExtremeTransforms())
        EXPECT_TRUE(isNear(measureMeanRadiance(transformScene(room, transform)) / expected, vec3(1), 0.002));
}

TEST_P(HardScene, NegativeScalePreservesMetalGlassAndEmitters) {
    const auto renderImage = [&](const Scene& scene) {
        return trace(scene, {.camera = scene.cameras[0]}, {.size = uvec2(32)}, 64);
    };
    const Image expected = renderImage(createFurnishedRoom(true));
    for (const bool instanced : {false, true})
        EXPECT_LT(compareImages(renderImage(createFurnishedRoom(instanced, -1)), expected).blockError, 0.02)
            << instanced;
}

TEST_P(HardScene, MirrorReflectsSmallEmitterAtFullRadiance) {
    Scene scene = createFurnishedRoom(true);
    scene.instances = {{1, makeBoxTransform({0, 1, -1}, 1e-4)}, {1, makeBoxTransform({5, 1, 0}, 1e-4)}};
    scene.materials[1].emissive = vec3(1e8);
    parity::addQuad(scene, {-2, 0, 2}, {4, 0, 0}, {0, 0, -4}, {.metallic = 1, .roughness = 0});
    Camera camera{.eye = {0, 1, 1}, .orthoHeight = 1e-4};
    camera.lookAt(dvec3(0));
    EXPECT_TRUE(isNear(computeMean(trace(scene, {.camera = camera}, {.size = uvec2(8), .bounces = 0}, 4)) / 1e8F,
                       vec3(1), 1e-3));
}

TEST_P(HardScene, RejectsOutOfRangeParameters) {
    Scene scene;
    addMesh(scene, createCube(), {});
    const auto withLens = [&](const Lens& lens) {
        return [&, lens] { trace(scene, {.lens = lens}, {.size = uvec2(8)}, 1); };
    };
    EXPECT_TRUE(failsWith(withLens({.radius = -1}), "radius"));
    EXPECT_TRUE(failsWith(withLens({.focusDistance = 0}), "focus"));
    EXPECT_TRUE(failsWith(withLens({.blades = 2}), "blades"));
    EXPECT_TRUE(failsWith([&] { trace(scene, {}, {.size = uvec2(8), .bounces = 256}, 1); }, "255"));
    EXPECT_TRUE(failsWith([&] { Aperture(device, Image(uvec2(4))); }, "black"));
    EXPECT_TRUE(
        failsWith([&] { TraceScene(device, transformScene(scene, makeBoxTransform(dvec3(0), 1e13))); }, "too large"));
}

ON_EVERY_API(HardScene);

} // namespace
} // namespace myriad::test
