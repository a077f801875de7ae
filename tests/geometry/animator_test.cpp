#include "support/files.h"
#include "support/rendering.h"

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {
namespace {

dmat4 makeShift(const dvec3& offset) {
    return glm::translate(dmat4(1), offset);
}

/// Returns a square of 1 m on the node "arm", with a light and a camera on its child "hand". In one second, clip 0
/// moves the arm by 2 m along x, clip 1 turns it a quarter about y, and clip 2 morphs the square by 1 m along z.
std::shared_ptr<const Scene> createArm(bool animatesColor = false) {
    Scene scene{.lights = {{.position = {1, 1, 0}}}, .cameras = {{.eye = {1, 1, 0}}}};
    parity::addQuad(scene, dvec3(0), {1, 0, 0}, {0, 0, -1}, {.baseColor = {1, 0, 0, 1}, .unlit = true});
    Mesh& mesh = scene.meshes[0];
    mesh.morphOffsets = {{.position = {0, 0, 1}}};
    for (const Vertex& vertex : mesh.vertices)
        mesh.bindVertices.push_back({.vertex = vertex, .offsetCount = 1});
    Rig& rig = scene.rig;
    rig.restValues = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 1, 0, 0, 1};
    rig.nodes = {
        {.name = "arm", .firstTransformValue = 0, .firstWeightValue = 10, .weightCount = 1, .hasAnimatedWeights = true},
        {.name = "hand", .parent = 0, .parentFromNode = makeShift({1, 1, 0})}};
    rig.lights = {{}};
    rig.attachments = {{}, {Attachment::Kind::Light, 0, 1, 0}, {Attachment::Kind::Camera, 0, 1}};
    const float half = std::sqrt(0.5F);
    rig.clips = {{"slide", 1, {{0, 3, Interpolation::Linear, false, {0, 1}, {0, 0, 0, 2, 0, 0}}}},
                 {"turn", 1, {{3, 4, Interpolation::Linear, true, {0, 1}, {0, 0, 0, 1, 0, half, 0, half}}}},
                 {"morph", 1, {{10, 1, Interpolation::Linear, false, {0, 1}, {0, 1}}}}};
    if (animatesColor) {
        rig.materialBindings = {{0, Property::BaseColor, 11}};
        rig.clips[0].channels.push_back({11, 4, Interpolation::Linear, false, {0, 1}, {1, 0, 0, 1, 0, 1, 0, 1}});
    }
    return std::make_shared<const Scene>(scene);
}

class Actors : public GpuTest {
protected:
    /// In the image, the pixel (32 + 8x, 24 + 8z) shows the position (x, z).
    Image renderFromAbove(RenderView& view) const {
        view.render({.camera = camera_});
        return view.readLinear();
    }

    RenderScene scene{device};
    Animator& animator = scene.getAnimator();

private:
    Camera camera_{.eye = {0, 5, 0}, .forward = {0, -1, 0}, .up = {0, 0, -1}, .orthoHeight = 6};
};

TEST_P(Actors, BlendTwoClipsAndMoveTheirLightsAndCameras) {
    const std::shared_ptr<const Scene> model = createArm();
    const ActorId actor = scene.addActor(model, makeShift({0, 0, 10}));
    animator.setPlayback(actor, {{0, 1}, {1, 1}, 1.0 / 3});
    animator.update();
    // Two thirds of the slide, and a turn of 30 degrees.
    const vec3 expected(4.0 / 3 + std::cos(kPi / 6), 1, 9.5);
    EXPECT_EQ(model->rig.findNode("hand"), 1);
    EXPECT_TRUE(isNear(animator.getWorldFromNode(actor, 1)[3], expected, 1e-5));
    EXPECT_TRUE(isNear(scene.getLights().read(animator.getActor(actor).ids.lights[0]).position, expected, 1e-5));
    EXPECT_TRUE(isNear(animator.getCamera(actor, 0).eye, expected, 1e-5));
    EXPECT_TRUE(isNear(animator.getCamera(actor, 0).forward, {-0.5, 0, -std::cos(kPi / 6)}, 1e-5));
}

TEST_P(Actors, LoopOrHoldAndObeyNodeOverrides) {
    const ActorId actor = scene.addActor(createArm());
    const auto getHandX = [&](const ClipTime& time) {
        animator.setPlayback(actor, {time});
        return animator.getWorldFromNode(actor, 1)[3].x;
    };
    EXPECT_DOUBLE_EQ(getHandX({0, 7.25}), 1.5);
    EXPECT_DOUBLE_EQ(getHandX({0, -0.25}), 2.5);
    EXPECT_DOUBLE_EQ(getHandX({0, 7.25, false}), 3);
    animator.setNodeTransform(actor, 1, makeShift({5, 0, 0}));
    EXPECT_DOUBLE_EQ(getHandX({0, 0.5}), 6);
    animator.setNodeTransform(actor, 1, std::nullopt);
    EXPECT_DOUBLE_EQ(getHandX({0, 0.5}), 2);
    EXPECT_TRUE(failsWith([&] { getHandX({3}); }, "clip index 3 is out of range"));
    EXPECT_TRUE(failsWith([&] { getHandX({0, std::nan("")}); }, "finite times"));
    EXPECT_TRUE(failsWith([&] { animator.setNodeTransform(actor, 2, dmat4(1)); }, "node index 2"));
    scene.removeActor(actor);
    EXPECT_TRUE(failsWith([&] { getHandX({}); }, "stale actor ID"));
    EXPECT_EQ(scene.getGpuScene().getInstances().size() + scene.getLights().count(), 0);
}

TEST_P(Actors, CopiesShareMeshesAndKeepTheirOwnPosesAndColors) {
    for (const bool animatesColor : {false, true}) {
        const std::shared_ptr<const Scene> model = createArm(animatesColor);
        const size_t meshCount = scene.getGpuScene().getMeshes().size();
        const std::array actors{scene.addActor(model, makeShift({-4, 0, 0})), scene.addActor(model)};
        EXPECT_EQ(scene.getGpuScene().getMeshes().size() - meshCount, animatesColor ? 2 : 1);
        animator.setPlayback(actors[0], {{2, 1}});
        animator.setPlayback(actors[1], {{0, 1}});
        RenderView view(scene, {.size = {64, 48}, .shadows = false});
        const Image image = renderFromAbove(view);
        EXPECT_TRUE(isNear(image.at(4, 28), {1, 0, 0}));
        EXPECT_TRUE(isNear(image.at(52, 20), animatesColor ? vec3(0, 1, 0) : vec3(1, 0, 0)));
        EXPECT_NEAR(computeEnergy(image), 128, 0.1);
        for (const ActorId actor : actors)
            scene.removeActor(actor);
        EXPECT_EQ(scene.getGpuScene().getMeshes().size(), 1);
    }
}

TEST_P(Actors, DeformationGivesVelocity) {
    const ActorId actor = scene.addActor(createArm());
    for (const RendererKind renderer : {RendererKind::Forward, RendererKind::Path}) {
        RenderView view(scene, {.size = {64, 48}, .renderer = renderer, .shadows = false, .exposesTargets = true});
        const auto getVelocity = [&](double seconds) {
            animator.setPlayback(actor, {{2, seconds}});
            renderFromAbove(view);
            return vec3(device.read(view.getTargets().velocity).at(36, 24));
        };
        getVelocity(0.125);
        EXPECT_TRUE(isNear(getVelocity(0.5), {0, 3, 0}));
        EXPECT_TRUE(isNear(getVelocity(0.75), {0, 2, 0}));
        EXPECT_TRUE(isNear(getVelocity(0.75), vec3(0)));
    }
}

TEST_P(Actors, ABadPoseChangesNothing) {
    const InstanceId instance = animator.getActor(scene.addActor(createArm())).ids.instances[0];
    GpuScene& gpuScene = scene.getGpuScene();
    const uint64_t version = gpuScene.getVersion();
    const MeshPose good{.morphWeights = {1}};
    const MeshPose bad{.morphWeights = {std::nanf("")}};
    EXPECT_TRUE(failsWith([&] { gpuScene.setPoses(std::array{InstancePose{instance, dmat4(1), &bad}}); }, "NaN"));
    EXPECT_TRUE(failsWith(
        [&] {
            gpuScene.setPoses(std::vector(2, InstancePose{instance, dmat4(1), &good}));
        },
        "two poses"));
    EXPECT_EQ(gpuScene.getVersion(), version);
}

ON_EVERY_API(Actors);

} // namespace
} // namespace myriad::test
