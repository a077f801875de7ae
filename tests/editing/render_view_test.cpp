#include "fixture.h"

namespace myriad::test {
namespace {

class RenderViews : public GpuTest {
protected:
    RenderViews() {
        scene.setVoxelSource({.resolution = 128});
        scene.addLight({.position = {2, 2, 0}, .intensity = vec3(8)});
    }

    const Scene source = createFloorAndSquare();
    RenderScene scene{device, source};
    Camera camera = source.cameras[0];
};

TEST_P(RenderViews, AResizedViewEqualsANewOneBesideAnotherView) {
    RenderView other(scene, describeDirectView(RendererKind::Deferred, {40, 40}));
    for (const RendererKind kind : kRendererKinds) {
        RenderView view(scene, describeDirectView(kind, {16, 20}));
        view.render({.camera = camera});
        view.resize({64, 48});
        view.render({.camera = camera});
        other.render({.camera = {.eye = {0, 1, 4}}});
        RenderView fresh(scene, describeDirectView(kind));
        const Image expected = renderFrame(fresh, camera);
        EXPECT_GT(computeEnergy(expected), 100);
        EXPECT_LT(compareImages(view.readLinear(), expected).meanError, 1e-6);
    }
}

TEST_P(RenderViews, InvalidOptionsThrowAndKeepTheView) {
    RenderView view(scene, describeDirectView(RendererKind::Deferred));
    EXPECT_TRUE(failsWith([&] { view.resize({0, 4}); }, "0x4"));
    EXPECT_TRUE(failsWith([&] { view.configure({.renderer = RendererKind::Deferred, .samples = 4}); }, "MSAA"));
    EXPECT_TRUE(failsWith([&] { view.configure({.size = {8, 8}, .show = Show::Steps}); }, "voxel renderer"));
    EXPECT_TRUE(failsWith([&] { view.getTargets(); }, "exposesTargets"));
    EXPECT_TRUE(failsWith([&] { view.readDisplay(); }, "no frame"));
    EXPECT_EQ(renderFrame(view, camera).size, uvec2(64, 48));
}

TEST_P(RenderViews, AFrameOutlivesItsEnvironmentAndAMoveOfItsView) {
    scene.setEnvironment({vec3(1e6), std::make_shared<const Image>(uvec2(8, 4), vec4(1))});
    std::vector<RenderView> views;
    for (const bool exposesTargets : {false, true, true})
        views.emplace_back(scene, RenderViewDesc{.size = {64, 48}, .exposesTargets = exposesTargets})
            .render({.camera = camera});
    scene.setEnvironment({});
    EXPECT_GT(views[0].getRenderer().readLinear().at(5, 5).r, 6e4);
    EXPECT_NEAR(device.read(views[1].getTargets().velocity).at(5, 5).r, 0, 0.01);
}

TEST_P(RenderViews, SwitchingTheRendererKeepsTheLightsAndTheEnvironment) {
    scene.setEnvironment({vec3(0.5), std::make_shared<const Image>(uvec2(8, 4), vec4(0.2, 0.4, 0.6, 1))});
    scene.getGpuScene().setDirectionalLights({{.illuminance = {0, 2, 0}}});
    camera.orthoHeight = 12; // The corners show the background, and pixel (24, 24) the open floor.
    RenderView view(scene, describeDirectView(RendererKind::Forward));
    const Image expected = renderFrame(view, camera);
    for (const RendererKind kind : kRendererKinds) {
        view.configure(describeDirectView(kind));
        view.render({.camera = camera, .paths = kind == RendererKind::Path ? 256U : 1U});
        const Image image = view.readLinear();
        EXPECT_TRUE(isNear(image.at(0, 0), {0.1, 0.2, 0.3}, 0.002));
        EXPECT_TRUE(isNear(image.at(20, 24), expected.at(20, 24), 0.06)) << static_cast<int>(kind);
    }
}

TEST_P(RenderViews, TargetsHoldColorDepthAndVelocityInEveryRenderer) {
    const InstanceId square = scene.getInitialIds().instances[1];
    const std::array<std::pair<RendererKind, uint32_t>, 5> variants{{{RendererKind::Voxel, 1},
                                                                     {RendererKind::Forward, 1},
                                                                     {RendererKind::Forward, 4},
                                                                     {RendererKind::Deferred, 1},
                                                                     {RendererKind::Path, 1}}};
    for (const auto& [kind, samples] : variants) {
        for (const bool isPerspective : {false, true}) {
            SCOPED_TRACE(
                fmt::format("renderer {}, {} samples, perspective {}", static_cast<int>(kind), samples, isPerspective));
            RenderViewDesc desc = describeDirectView(kind);
            desc.samples = samples;
            desc.exposesTargets = true;
            RenderView view(scene, desc);
            // The floor has 8 pixels per metre under both projections, and the square 10 under the perspective one.
            Shot shot{.camera = camera, .exposureEv = 1};
            shot.camera.orthoHeight = isPerspective ? 0 : 6;
            shot.camera.fovDegrees = glm::degrees(2 * std::atan(0.6));
            shot.camera.eye.x = -0.25;
            const bool movesSquare = kind != RendererKind::Voxel;
            if (movesSquare)
                scene.getGpuScene().setTransform(square,
                                                 makeTranslation({0, 0, -0.5}) * source.instances[1].worldFromMesh);
            view.render(shot);
            EXPECT_TRUE(isNear(device.read(view.getTargets().velocity).at(40, 20) * vec4(1, 1, 0, 0), vec3(0)));
            shot.camera.eye.x = 0;
            if (movesSquare)
                scene.getGpuScene().setTransform(square, source.instances[1].worldFromMesh);
            view.render(shot);

            const FrameTargets& targets = view.getTargets();
            const Image velocity = device.read(targets.velocity);
            const float scale = isPerspective ? 10 : 8;
            EXPECT_TRUE(isNear(vec3(vec2(velocity.at(16, 24)), 0), {-2, 0, 0}, 0.05));
            EXPECT_TRUE(
                isNear(vec3(vec2(velocity.at(41, 24)), 0), {-0.25 * scale, movesSquare ? 0.5 * scale : 0, 0}, 0.05));
            const vec4 offset = targets.view.forShaders({}).offsetFromPixel *
                                vec4(41.5, 24.5, device.read(targets.depth).at(41, 24).r, 1);
            EXPECT_NEAR(targets.view.eye().y + offset.y / offset.w, 1, movesSquare ? 1e-3 : 0.07);
            EXPECT_EQ(targets.exposure, 2);
            EXPECT_TRUE(isNear(device.read(targets.color).at(41, 24), 2.0F * view.readLinear().at(41, 24)));
        }
    }
}

TEST_P(RenderViews, WhatACustomPassDrawsIsToneMapped) {
    for (const RendererKind kind : kRendererKinds) {
        RenderViewDesc desc = describeDirectView(kind);
        desc.customPasses = [&](const FrameTargets& targets) {
            commands.beginPass(
                {.colors = {&targets.color}, .depth = &targets.depth, .clearColor = vec4(3, 0, 1, 1), .endRow = 8});
            commands.endPass();
        };
        RenderView view(scene, desc);
        view.render({.camera = camera, .toneMap = ToneMap::None});
        EXPECT_EQ(view.readDisplay().at(5, 5), vec4(1, 0, 1, 1));
        EXPECT_EQ(view.readLinear().at(5, 5), vec4(3, 0, 1, 1));
        EXPECT_GT(view.readLinear().at(54, 24).g, 0.3);
    }
}

ON_EVERY_API(RenderViews);

} // namespace
} // namespace myriad::test
