#include "fixture.h"
#include "spirv.h"

#include <myriad/lighting/light_sampler.h>

namespace myriad::test {
namespace {

class SceneEditing : public GpuTest {
protected:
    Scene source = createFloorAndSquare();
    const Camera& camera = source.cameras[0];
};

TEST_P(SceneEditing, AShadowFollowsItsObjectAndItsMaterial) {
    source.directionalLights = {{.direction = {-1, -1, 0}}};
    for (const ShadowStructure structure : {ShadowStructure::Bvh, ShadowStructure::Grid}) {
        RenderScene scene(device, source, {.shadowStructure = structure});
        GpuScene& gpuScene = scene.getGpuScene();
        RenderView view(scene, describeDirectView(RendererKind::Deferred));
        const auto isShadowed = [&](uint32_t x) { return renderFrame(view, camera).at(x, 24).r == 0; };
        EXPECT_TRUE(isShadowed(32));
        const InstanceId square = scene.getInitialIds().instances[1];
        gpuScene.setTransform(square, makeTranslation({-2, 0, 0}) * gpuScene.getTransform(square));
        EXPECT_FALSE(isShadowed(32));
        EXPECT_TRUE(isShadowed(16));
        gpuScene.setMaterial(1, {.baseColor = {1, 1, 1, 0}, .alphaCutoff = 0.5F});
        EXPECT_FALSE(isShadowed(16));
        gpuScene.setMaterial(1, {});
        EXPECT_TRUE(isShadowed(16));
        // A distant instance must not make the shadows of the others coarser.
        gpuScene.addInstance(scene.getInitialIds().meshes[1], makeTranslation({3e5, 0, 0}));
        EXPECT_TRUE(isShadowed(16));
        gpuScene.removeInstance(square);
        EXPECT_FALSE(isShadowed(16));
    }
}

TEST_P(SceneEditing, AnEmptySceneAcceptsContentFarFromTheOrigin) {
    source.lights = {{.position = {2, 2, 0}, .intensity = vec3(5)}};
    const dvec3 offset(3e6, 0, -1e6);
    Camera farCamera = camera;
    farCamera.eye += offset;
    for (const RendererKind kind : {RendererKind::Deferred, RendererKind::Path}) {
        RenderScene scene(device);
        RenderView view(scene, describeDirectView(kind));
        EXPECT_EQ(computeEnergy(renderFrame(view, camera)), 0);
        scene.addScene(source, makeTranslation(offset));
        RenderScene nearScene(device, source);
        RenderView nearView(nearScene, describeDirectView(kind));
        EXPECT_LT(compareImages(renderFrame(view, farCamera), renderFrame(nearView, camera)).meanError, 0.002);
    }
}

TEST_P(SceneEditing, AStaleIdIsAnErrorEvenAfterItsSlotIsReused) {
    GpuScene scene(device);
    const SceneIds ids = scene.addScene(borrowScene(source));
    const InstanceId removed = ids.instances[1];
    scene.removeInstance(removed);
    const InstanceId added = scene.addInstance(ids.meshes[1]);
    ASSERT_EQ(added.index, removed.index);
    EXPECT_FALSE(scene.contains(removed));
    EXPECT_TRUE(failsWith([&] { scene.setTransform(removed, makeTranslation(dvec3(1))); }, "stale instance ID"));
    EXPECT_TRUE(failsWith([&] { scene.removeInstance(removed); }, "stale instance ID"));
    EXPECT_TRUE(failsWith([&] { scene.getTransform({}); }, "stale instance ID"));
    EXPECT_EQ(scene.getTransform(added), dmat4(1));

    scene.removeMesh(ids.meshes[1]);
    scene.addMesh(source.meshes[0]);
    EXPECT_FALSE(scene.contains(added));
    EXPECT_TRUE(failsWith([&] { scene.addInstance(ids.meshes[1]); }, "stale mesh ID"));
}

TEST_P(SceneEditing, AnInvalidEditThrowsAndChangesNothing) {
    GpuScene scene(device, source);
    const uint64_t version = scene.getVersion();
    const dmat4 invalid = makeTranslation({0, std::numeric_limits<double>::quiet_NaN(), 0});
    EXPECT_TRUE(failsWith([&] { scene.setTransform(scene.getInstances().getId(0), invalid); }, "NaN"));
    EXPECT_TRUE(failsWith([&] { scene.addScene(borrowScene(source), invalid); }, "NaN"));
    EXPECT_TRUE(failsWith(
        [&] { scene.addInstance(scene.getMeshes().getId(0), glm::transpose(makeTranslation(dvec3(1)))); }, "affine"));
    EXPECT_TRUE(failsWith([&] { scene.setMaterial(2, {}); }, "material index 2"));
    EXPECT_TRUE(failsWith([&] { scene.addMaterial({.normalMap = Map()}); }, "image index 0"));
    EXPECT_TRUE(failsWith([&] { scene.addMesh({.vertices = {{}}, .indices = {0, 0, 1}}); }, "vertex index 1"));
    EXPECT_TRUE(failsWith([&] { scene.addImage({}); }, "image"));
    EXPECT_TRUE(failsWith([&] { scene.setDirectionalLights({{.direction = vec3(0)}}); }, "direction"));
    EXPECT_TRUE(failsWith([&] { scene.setDirectionalLights(std::vector<DirectionalLight>(17)); }, "too many"));
    EXPECT_EQ(scene.getVersion(), version);
}

TEST_P(SceneEditing, TheBoundsShrinkAgain) {
    GpuScene scene(device);
    const InstanceId square = scene.addScene(borrowScene(source)).instances[1];
    const Bounds before = scene.bounds();
    scene.setTransform(square, makeTranslation({1e6, 0, 0}));
    EXPECT_GT(scene.bounds().max.x, 1e6);
    scene.setTransform(square, source.instances[1].worldFromMesh);
    EXPECT_EQ(scene.bounds().max, before.max);
}

TEST_P(SceneEditing, OneShaderCombinesRaysAndSampledLights) {
    source.lights = {{.position = {-2, 2, 0}, .intensity = vec3(8)}};
    RenderScene scene(device, source);
    LightSampler sampler(device, scene.getLights());
    const rhi::Buffer results = device.createBuffer("results", vec4(0));
    const auto runShader = [&] {
        const TraceScene& traced = scene.prepareTraceScene();
        scene.getLights().flush();
        sampler.build();
        commands.dispatch(
            device.createPipeline({.compute = &spirv::includes_forward_comp, .constants = traced.constants()}),
            traced.bindings() + sampler.bindings() + rhi::Bindings{{"Results", results}}, 1);
        return device.read<vec4>(results, 1)[0];
    };
    EXPECT_TRUE(isNear(runShader(), vec3(1)));
    scene.getLights().set(scene.getInitialIds().lights[0], {.position = {2, 2, 0}, .intensity = vec3(8)});
    EXPECT_TRUE(isNear(runShader(), vec3(0)));
}

ON_EVERY_API(SceneEditing);

} // namespace
} // namespace myriad::test
