// Edits a RenderScene and a plain Scene alike, and compares the first with a RenderScene built from the second.
#include "fixture.h"

namespace myriad::test {
namespace {

class RandomEditor {
public:
    explicit RandomEditor(rhi::Device& device) : scene(device, expected_, {.extraLightCapacity = 2}) {
        for (size_t i = 0; i < expected_.instances.size(); ++i)
            instanceIds_.push_back(scene.getInitialIds().instances[i]);
        meshIds_ = scene.getInitialIds().meshes;
        scene.setVoxelSource({.resolution = 64});
    }

    /// Makes one edit. The numbers of meshes, instances and lights stay bounded.
    void edit() {
        const uint32_t kind = pickIndex(20);
        if (kind < 8)
            moveInstance();
        else if (kind < 13)
            addOrRemoveInstance();
        else if (kind < 15)
            editMaterial();
        else if (kind < 16)
            replaceMesh();
        else if (kind < 19)
            editLight();
        else
            editSun();
    }

    /// Merges a scene with two meshes, a texture and a light.
    void mergeScene() {
        Scene added{.images = {createMask()}, .lights = {{.position = {0, 1, 0}, .intensity = vec3(2), .range = 4}}};
        parity::addQuad(added, {0, 0.5, 0}, {1, 0, 0}, {0, 0, -1}, {.alphaCutoff = 0.5F, .baseColorMap = Map()});
        parity::addQuad(added, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {.baseColor = {0.2, 0.9, 0.2, 1}});
        const dvec3 offset = rng_.within(kVolume);
        const RenderSceneIds ids = scene.addScene(added, makeTranslation(offset));
        added.materials[0].baseColorMap = Map{.image = static_cast<uint32_t>(expected_.images.size())};
        expected_.images.push_back(added.images[0]);
        for (uint32_t i = 0; i < 2; ++i) {
            expected_.instances.push_back({static_cast<uint32_t>(expected_.meshes.size()),
                                           makeTranslation(offset) * added.instances[i].worldFromMesh});
            expected_.meshes.emplace_back(added.meshes[i]).material = static_cast<uint32_t>(expected_.materials.size());
            expected_.materials.push_back(added.materials[i]);
            instanceIds_.push_back(ids.instances[i]);
            meshIds_.push_back(ids.meshes[i]);
        }
        expected_.lights.emplace_back(added.lights[0]).position += offset;
        lightIds_.push_back(ids.lights[0]);
    }

    const Scene& getExpected() const { return expected_; }

private:
    static constexpr Bounds kVolume{{-3, 0.2, -3}, {3, 2.5, 1}};
    static constexpr size_t kFixedCount = 2; ///< The floor and the wall stay.

    static ByteImage createMask() {
        ByteImage image({4, 4});
        for (size_t i = 0; i < image.pixels.size(); ++i)
            image.pixels[i] = {255, 200, 100, i % 3 == 0 ? 0 : 255};
        return image;
    }

    uint32_t pickIndex(size_t count) { return rng_.word() % count; }

    dmat4 createTransform() {
        const dmat4 rotated = glm::rotate(makeTranslation(rng_.within(kVolume)), rng_.between(0, 7), rng_.direction());
        const dvec3 scale = rng_.within({dvec3(0.3), dvec3(0.9)});
        const std::array<dvec3, 4> factors{dvec3(1), dvec3(1), dvec3(-1, 1, 1), dvec3(1, 1, 0)};
        return glm::scale(rotated, scale * factors[pickIndex(factors.size())]);
    }

    void moveInstance() {
        if (instanceIds_.size() == kFixedCount)
            return;
        const size_t index = kFixedCount + pickIndex(instanceIds_.size() - kFixedCount);
        expected_.instances[index].worldFromMesh = createTransform();
        scene.getGpuScene().setTransform(instanceIds_[index], expected_.instances[index].worldFromMesh);
    }

    void eraseInstance(size_t index) {
        expected_.instances.erase(expected_.instances.begin() + static_cast<std::ptrdiff_t>(index));
        instanceIds_.erase(instanceIds_.begin() + static_cast<std::ptrdiff_t>(index));
    }

    void addOrRemoveInstance() {
        if (pickIndex(60) < instanceIds_.size() - kFixedCount) {
            const size_t index = kFixedCount + pickIndex(instanceIds_.size() - kFixedCount);
            scene.getGpuScene().removeInstance(instanceIds_[index]);
            return eraseInstance(index);
        }
        const Instance instance{static_cast<uint32_t>(kFixedCount + pickIndex(meshIds_.size() - kFixedCount)),
                                createTransform()};
        instanceIds_.push_back(scene.getGpuScene().addInstance(meshIds_[instance.mesh], instance.worldFromMesh));
        expected_.instances.push_back(instance);
    }

    void editMaterial() {
        const uint32_t index = kFixedCount + pickIndex(expected_.materials.size() - kFixedCount);
        Material material{.baseColor = dvec4(rng_.within({dvec3(0.1), dvec3(1)}), 1),
                          .roughness = 0.6F,
                          .doubleSided = pickIndex(2) == 0};
        if (!expected_.images.empty() && pickIndex(2) == 0) {
            material.baseColorMap = Map{.image = pickIndex(expected_.images.size()), .transform = glm::mat3x2(2)};
            material.alphaCutoff = 0.5F * static_cast<float>(pickIndex(2));
        }
        material.transmission = pickIndex(8) == 0 ? 1 : 0;
        material.emissive = vec3(pickIndex(8) == 0 ? 0.5F : 0);
        expected_.materials[index] = material;
        scene.getGpuScene().setMaterial(index, material);
    }

    void replaceMesh() {
        const uint32_t index = kFixedCount + pickIndex(meshIds_.size() - kFixedCount);
        scene.getGpuScene().removeMesh(meshIds_[index]);
        for (size_t i = expected_.instances.size(); i-- > 0;)
            if (expected_.instances[i].mesh == index)
                eraseInstance(i);
        Mesh mesh{.material = expected_.meshes[index].material};
        for (uint32_t i = 3 * (1 + pickIndex(12)); i-- > 0;) {
            mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({.position = rng_.direction(), .normal = rng_.direction(), .uv = rng_.direction()});
        }
        if (pickIndex(2) == 0)
            mesh.colors.assign(mesh.vertices.size(), {1, 0.5, 0.25, 1});
        meshIds_[index] = scene.getGpuScene().addMesh(mesh);
        expected_.meshes[index] = mesh;
    }

    void editLight() {
        const Light light{.position = rng_.within(kVolume) + dvec3(0, 1, 1),
                          .intensity = rng_.within({dvec3(0), dvec3(3)}),
                          .range = 6,
                          .castsShadows = pickIndex(4) != 0};
        const size_t index = pickIndex(8);
        if (index >= lightIds_.size()) {
            lightIds_.push_back(scene.addLight(light));
            return expected_.lights.push_back(light);
        }
        scene.getLights().remove(lightIds_[index]);
        lightIds_[index] = scene.addLight(light);
        expected_.lights[index] = light;
    }

    void editSun() {
        expected_.directionalLights = {{.direction = rng_.direction() - dvec3(0, 1.2, 0.5)}};
        scene.getGpuScene().setDirectionalLights(expected_.directionalLights);
    }

    Scene expected_ = createRoom();
    parity::Rng rng_{5};
    std::vector<InstanceId> instanceIds_;
    std::vector<MeshId> meshIds_;
    std::vector<LightId> lightIds_;

public:
    RenderScene scene;
};

class RandomEdits : public GpuTest {};

TEST_P(RandomEdits, EachRendererMatchesAFreshSceneAndMemoryIsFlat) {
    RandomEditor editor(device);
    const Camera camera = editor.getExpected().cameras[0];
    std::vector<std::unique_ptr<RenderView>> views;
    views.reserve(kRendererKinds.size());
    for (const RendererKind kind : kRendererKinds)
        views.push_back(std::make_unique<RenderView>(editor.scene, describeDirectView(kind)));
    const auto makeEdits = [&](uint32_t count) {
        for (uint32_t i = 1; i <= count; ++i) {
            editor.edit();
            // The ray structures follow batches of every size, and the views now and then.
            if (std::popcount(i) % 3 == 0)
                editor.scene.prepareTraceScene();
            if (i % 50 == 0)
                views[i / 50 % views.size()]->render({.camera = camera});
        }
        device.finish();
    };
    for (int merge = 0; merge < 4; ++merge) {
        editor.mergeScene();
        makeEdits(250);
    }

    // An edited scene has the BVH on every driver, and the grid treats alpha masks a little differently.
    RenderScene fresh(device, editor.getExpected(), {.shadowStructure = ShadowStructure::Bvh});
    fresh.setVoxelSource({.resolution = 64});
    for (const std::unique_ptr<RenderView>& view : views) {
        RenderView freshView(fresh, view->getDesc());
        // The path tracer samples lights and emitters in the order of their indices, so its two images differ by noise.
        const bool isPath = view->getDesc().renderer == RendererKind::Path;
        const Shot shot{.camera = camera, .paths = isPath ? 256U : 1U};
        view->render(shot);
        freshView.render(shot);
        const Image expected = freshView.readLinear();
        const ImageDifference difference = compareImages(view->readLinear(), expected);
        EXPECT_GT(computeEnergy(expected), 100);
        EXPECT_LT(difference.meanError, isPath ? 0.03 : 0.001) << static_cast<int>(view->getDesc().renderer);
        EXPECT_LT(difference.blockError, isPath ? 0.02 : 0.005) << static_cast<int>(view->getDesc().renderer);
    }

    // The same number of edits again may not grow the scene's own memory, which the views' targets would hide.
    views.clear();
    const auto measureAfterEdits = [&] {
        for (int i = 0; i < 1000; ++i) {
            editor.edit();
            editor.scene.prepareTraceScene();
        }
        device.finish();
        return device.memoryBytes();
    };
    const size_t before = measureAfterEdits();
    measureAfterEdits();
    EXPECT_LE(measureAfterEdits(), before + 32'768);
}

ON_EVERY_API(RandomEdits);

} // namespace
} // namespace myriad::test
