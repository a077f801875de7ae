// Khronos's animated sample models, against an independent evaluation in doubles.
#include "reference_pose.h"
#include "spirv.h"
#include "support/files.h"
#include "support/rendering.h"

#include <myriad/scene/load.h>

namespace myriad::test {
namespace {

constexpr const char* kFoxPath = "gltf/Fox/glTF-Binary/Fox.glb";

class AnimatedModels : public RenderTest {
protected:
    /// Returns the position and the normal of each corner of each instance, as the GPU has them.
    std::vector<vec4> readCorners(RenderScene& scene) {
        const GpuScene& gpuScene = scene.getGpuScene();
        std::vector<uvec2> corners;
        for (const InstanceId id : scene.getInitialIds().instances) {
            const GpuMesh& mesh = gpuScene.getMeshes()[gpuScene.getInstances()[id.index].mesh];
            for (const uint32_t index : mesh.source->indices)
                corners.emplace_back(id.index, mesh.geometry.firstVertex + index);
        }
        const struct {
            gpu::InstanceSpace space;
            uint32_t cornerCount;
        } push{gpuScene.uploadInstances({}), static_cast<uint32_t>(corners.size())};
        const rhi::Buffer inputs = device.createBuffer("corners", corners);
        const rhi::Buffer results = device.createBuffer({"results", 2 * corners.size() * sizeof(vec4)});
        commands.dispatch(device.createPipeline({.compute = &spirv::read_corners_comp}),
                          {{"sceneData", gpuScene.getDataTexture()}, {"Corners", inputs}, {"Results", results}},
                          push.cornerCount, push);
        return device.read<vec4>(results, 2 * corners.size());
    }

    void expectPose(RenderScene& scene, const Scene& model, const ReferencePose& expected) {
        const GpuScene& gpuScene = scene.getGpuScene();
        const std::vector<vec4> actual = readCorners(scene);
        ASSERT_EQ(expected.instances.size(), model.instances.size());
        const double tolerance = 1e-5 * model.bounds().diagonal();
        double positionError = 0;
        double normalError = 0;
        for (size_t corner = 0, i = 0; const ReferenceInstance& instance : expected.instances) {
            const InstanceId id = scene.getInitialIds().instances[i];
            const uint32_t material = model.meshes[model.instances[i++].mesh].material;
            EXPECT_TRUE(isNear(gpuScene.getMaterial(material).baseColor, instance.baseColor, 1e-6));
            const bool isDrawn = glm::dmat3(gpuScene.getTransform(id)) != glm::dmat3(0);
            EXPECT_TRUE(instance.isVisible || !isDrawn);
            const Bounds& box = gpuScene.getInstanceBounds(id.index);
            for (size_t k = 0; instance.isVisible && k < instance.positions.size(); ++k) {
                const dvec3& position = instance.positions[k];
                positionError = std::max({positionError, glm::distance(dvec3(actual.at(2 * (corner + k))), position),
                                          glm::distance(glm::clamp(position, box.min, box.max), position)});
                if (isDrawn)
                    normalError =
                        std::max(normalError, glm::distance(dvec3(actual[2 * (corner + k) + 1]), instance.normals[k]));
            }
            corner += instance.positions.size();
        }
        EXPECT_LT(positionError, tolerance);
        EXPECT_LT(normalError, 2e-3);
        ASSERT_EQ(expected.areLightsVisible.size(), model.lights.size());
        for (size_t i = 0; i < model.lights.size(); ++i)
            EXPECT_EQ(scene.getLights().read(scene.getInitialIds().lights[i]).intensity != vec3(0),
                      expected.areLightsVisible[i]);
    }
};

TEST_P(AnimatedModels, EveryPoseMatchesAnEvaluationInDoubles) {
    SKIP_WITHOUT_DATA("animation");
    std::vector paths{getDataDirectory() / kFoxPath};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(getDataDirectory() / "animation"))
        if (entry.path().extension() == ".glb")
            paths.push_back(entry.path());
    ASSERT_GE(paths.size(), 10);
    for (const std::filesystem::path& path : paths) {
        const Scene model = loadScene(path, {.optimize = false});
        EXPECT_EQ(model.warnings, std::vector<std::string>());
        ASSERT_FALSE(model.rig.clips.empty()) << path;
        RenderScene scene(device, borrowScene(model));
        for (uint32_t clip = 0; clip < model.rig.clips.size(); ++clip) {
            for (const double fraction : {0.0, 0.137, 0.41, 0.62, 0.893, 1.0}) {
                const double seconds = fraction * model.rig.clips[clip].duration;
                SCOPED_TRACE(fmt::format("{}, clip {} at {} s", path.filename().string(), clip, seconds));
                scene.getAnimator().setPlayback(scene.getInitialActor(), {{clip, seconds}});
                scene.getAnimator().update();
                expectPose(scene, model, evaluateReferencePose(path, clip, seconds));
            }
        }
    }
}

// The static scene's BVH is built on the CPU from the reference's triangles, so this also checks the refit.
TEST_P(AnimatedModels, TheShadowOfAWalkingFoxMatchesThePathTracer) {
    SKIP_WITHOUT_DATA("gltf");
    Scene fox = loadScene(getDataDirectory() / kFoxPath, {.optimize = false});
    fox.materials[0] = {.baseColor = {0.8, 0.4, 0.1, 1}};
    parity::addQuad(fox, {-300, 0, 300}, {600, 0, 0}, {0, 0, -600});
    const std::string view = "--eye 150,170,60 --target=-30,20,0 --sun 1,0.9,0.2 --shadows on ";
    const std::string paths = view + "--renderer path --bounces 0 --filter point --spp 1 ";
    const Image rest = render(fox, view).image;
    for (const double seconds : {0.2, 0.55}) {
        Scene posed = fox;
        const ReferenceInstance reference =
            evaluateReferencePose(getDataDirectory() / kFoxPath, 1, seconds).instances[0];
        posed.instances[0].worldFromMesh = dmat4(1);
        posed.meshes[0] = {.indices = fox.meshes[0].indices};
        for (size_t i = 0; i < reference.positions.size(); ++i)
            posed.meshes[0].vertices.push_back({reference.positions[i], reference.normals[i]});
        const Image expected = render(posed, paths).image;
        EXPECT_GT(compareImages(rest, expected).meanError, 0.01);
        for (const std::string& renderer : {view, view + "--renderer deferred --visibility-buffer on ", paths}) {
            const Image actual =
                render(fox, fmt::format("{} --animation Walk --time {} --frames 3", renderer, seconds)).image;
            EXPECT_LT(compareImages(actual, expected).meanError, 0.002) << renderer << seconds;
        }
    }
}

ON_EVERY_API(AnimatedModels);

} // namespace
} // namespace myriad::test
