#include "parity/voxel_inputs.h"
#include "support/rendering.h"

#include <myriad/render/voxel_renderer.h>
#include <myriad/voxel/mesher.h>

namespace myriad::test {
namespace {

class VoxelView : public RenderTest {
protected:
    struct VoxelFixture {
        VoxelFixture(rhi::Device& device, const VoxelGrid& grid, const RendererDesc& desc,
                     Traversal traversal = Traversal::BoxGrid)
            : voxels(device, grid, traversal), lights(device, {.capacity = 200, .origin = originNear(grid.bounds())}),
              assignment(device, lights, {.scene = grid.bounds()}), renderer(device, voxels, assignment, desc) {}

        Image render(const Shot& shot) {
            renderer.render(shot);
            return renderer.readLinear();
        }

        GpuVoxels voxels;
        LightPool lights;
        ClipmapAssignment assignment;
        VoxelRenderer renderer;
    };

    static VoxelGrid createHollowCube(int side) {
        VoxelGrid grid{ivec3(side)};
        grid.box().forEach([&](ivec3 voxel) { grid.set(voxel, !VoxelBox{ivec3(1), ivec3(side - 1)}.contains(voxel)); });
        grid.palette[1].color = Srgb(188); // Half.
        return grid;
    }

    static Camera createGridCamera(const VoxelGrid& grid, const dvec3& eye, const dvec3& target) {
        Camera camera{.eye = grid.origin + eye * grid.voxelSize};
        camera.lookAt(grid.origin + target * grid.voxelSize);
        return camera;
    }

    Image renderGrid(const VoxelGrid& grid, const Scene& scene, const std::string& arguments) {
        const app::Options options = parseOptions(arguments);
        app::SceneContext sceneContext(device, scene, options, &grid);
        app::ViewContext viewContext(sceneContext, options);
        viewContext.renderFrames(1);
        return viewContext.view.readLinear();
    }

    static constexpr uvec2 kSize{64, 48};
};

// A convex body casts no shadow on itself.
TEST_P(VoxelView, MatchesForwardWithoutOccluders) {
    VoxelGrid grid({30, 6, 20});
    grid.box().forEach([&](ivec3 voxel) { grid.set(voxel, static_cast<uint8_t>(1 + voxel.x / 3 * 20)); });
    grid.palette[41].emission = 0.5F;
    Scene scene = convertVoxelsToScene(grid);
    scene.lights = parity::createRandomLights(300, {dvec3(-5), {35, 12, 25}}, {3, 12});
    scene.directionalLights = {{.direction = {-1, -2, -1}, .illuminance = vec3(0.2F)}};
    const std::string shot = "--eye=40,25,35 --environment 0.02,0.03,0.04 ";
    for (const char* view :
         {"--show color", "--show color --ortho 30", "--show depth", "--show depth --ortho 30", "--show normal"})
        EXPECT_LT(compareImages(renderGrid(grid, scene, shot + view + " --renderer voxel --bounces 0"),
                                renderGrid(grid, scene, shot + view))
                      .meanError,
                  0.005)
            << view;
}

TEST_P(VoxelView, EveryMethodGivesTheSameShadowsAndBounces) {
    parity::Rng rng(1);
    const VoxelGrid grid = parity::createRandomGrid({60, 30, 50}, rng);
    Scene scene = convertVoxelsToScene(grid);
    scene.lights = parity::createRandomLights(40, grid.bounds(), {10, 30});
    const std::string arguments = "--renderer voxel --size 64x48 --environment 0.01,0.01,0.01 --sun=1,2,1 --traversal ";
    const Image expected = renderGrid(grid, scene, arguments + "box-grid");
    // Each API takes a third of them, as each is slow to compile.
    for (auto i = static_cast<size_t>(GetParam()); i + 1 < app::kTraversalNames.size(); i += rhi::kApis.size())
        EXPECT_LT(compareImages(renderGrid(grid, scene, arguments + app::kTraversalNames[i].first), expected).meanError,
                  0.005)
            << app::kTraversalNames[i].first;
}

TEST_P(VoxelView, SlabShadowHasCorrectExtentAndNoAcneAtAnyScale) {
    for (const auto& [voxelSize, origin] : {std::pair(1.0, 0.0), {100, 0}, {0.001, 0}, {0.05, 1e5}}) {
        VoxelGrid grid({32, 10, 32});
        grid.voxelSize = voxelSize;
        grid.origin = dvec3(origin);
        VoxelBox{.end = {32, 1, 32}}.forEach([&](ivec3 voxel) { grid.set(voxel, 1); });
        VoxelBox{{0, 8, 0}, {8, 9, 32}}.forEach([&](ivec3 voxel) { grid.set(voxel, 1); });
        VoxelFixture fixture(device, grid, {.size = uvec2(64), .bounces = 0});
        fixture.renderer.directionalLights = {{.direction = {1, -1, 0}}};
        Camera camera = createGridCamera(grid, {16, 40, 16}, {16, 0, 16});
        camera.orthoHeight = 32 * voxelSize;
        const Image image = fixture.render({.camera = camera});
        // The slab hides x up to 8, and its shadow ends at 16.
        for (uint32_t i = 0; i < image.pixels.size(); ++i)
            ASSERT_EQ(image.pixels[i].r > 0.1, i % 64 < 16 || i % 64 >= 32) << voxelSize << " at " << i;
    }
}

TEST_P(VoxelView, NoLightLeaksIntoAClosedRoomAtAnyScale) {
    for (const auto& [voxelSize, origin] : {std::pair(100.0, 0.0), {0.001, 0}, {0.05, 1e5}}) {
        VoxelGrid grid = createHollowCube(12);
        grid.voxelSize = voxelSize;
        grid.origin = dvec3(origin);
        VoxelFixture fixture(device, grid, {.size = kSize, .bounces = 2});
        fixture.renderer.directionalLights = {{.direction = {1, -2, 1}}};
        for (const Light& light :
             parity::createRandomLights(60, {grid.origin - 9 * voxelSize, grid.origin + dvec3(0, 20, 20) * voxelSize},
                                        dvec2(20, 30) * voxelSize))
            fixture.lights.add(light);
        EXPECT_EQ(computeEnergy(fixture.render({createGridCamera(grid, dvec3(9), dvec3(1)), vec3(1)})), 0) << voxelSize;
    }
}

// In a room with emissive walls, each bounce contributes the previous one times the albedo.
TEST_P(VoxelView, AnEmissiveRoomSumsTheGeometricSeries) {
    VoxelGrid grid = createHollowCube(10);
    grid.palette[1].emission = 2;
    const double color = grid.palette[1].linearColor().g;
    const double albedo =
        0.96 * color + 0.04 * 0.4; // The specular lobe takes 4%, and reflects 40% of that at this roughness.
    for (const uint32_t bounces : {1, 4}) {
        VoxelFixture fixture(device, grid, {.size = kSize, .bounces = bounces});
        const Image image = fixture.render({.camera = createGridCamera(grid, dvec3(7), dvec3(1)), .paths = 4});
        EXPECT_NEAR(computeEnergy(image) / (3.0 * kSize.x * kSize.y),
                    2 * color * (1 - std::pow(albedo, bounces + 2)) / (1 - albedo), 0.015);
    }
}

// A light of I candela emits 4 pi I lumens into a closed room, and each bounce scales that by the albedo.
TEST_P(VoxelView, BouncesCarryTheLightOfALampThatNoCellLists) {
    VoxelGrid grid = createHollowCube(10);
    const auto measureWallRadiance = [&](uint32_t bounces) {
        VoxelFixture fixture(device, grid, {.size = uvec2(32), .bounces = bounces});
        fixture.lights.add({.position = dvec3(5), .intensity = vec3(100), .range = 1000});
        Camera camera = createGridCamera(grid, {5, 5, 4}, {5, 5, 0});
        camera.orthoHeight = 8;
        return computeEnergy(fixture.render({.camera = camera, .paths = 32})) / (3 * 32 * 32);
    };
    const double albedo = 0.96 * grid.palette[1].linearColor().g + 0.04 * 0.4;
    const double direct = albedo / kPi * 4 * kPi * 100 / (6 * 8 * 8);
    EXPECT_NEAR(measureWallRadiance(0) / direct, 1, 0.02);
    EXPECT_NEAR(measureWallRadiance(2) / direct, 1 + albedo + albedo * albedo, 0.04);
}

TEST_P(VoxelView, NoiseFallsAtRestAndStaysLowWhileTheCameraMoves) {
    parity::Rng rng(2);
    const VoxelGrid grid = parity::createRandomGrid({40, 24, 40}, rng);
    const auto createShot = [&](double x, uint32_t paths) {
        return Shot{.camera = createGridCamera(grid, {x, 26, 44}, {18, 4, 22}),
                    .environment = vec3(1),
                    .backdrop = 0,
                    .paths = paths};
    };
    const RendererDesc desc{.size = {96, 72}};
    const Image converged = VoxelFixture(device, grid, desc).render(createShot(24, 400));
    VoxelFixture still(device, grid, desc);
    const double first = compareImages(still.render(createShot(24, 1)), converged).meanError;
    VoxelFixture moving(device, grid, desc);
    for (int frame = 0; frame < 23; ++frame) {
        still.renderer.render(createShot(24, 1));
        moving.renderer.render(createShot(20 + frame / 6.0, 1));
    }
    EXPECT_LT(first, 0.15);
    EXPECT_LT(compareImages(still.render(createShot(24, 1)), converged).meanError, first / 2);
    EXPECT_LT(compareImages(moving.render(createShot(24, 1)), converged).meanError, first * 0.7);
}

TEST_P(VoxelView, ShowsEditsAndTheirColours) {
    parity::Rng rng(3);
    VoxelGrid grid = parity::createRandomGrid({100, 40, 70}, rng);
    VoxelEditor editor(grid);
    VoxelFixture fixture(device, grid, {.size = {128, 96}, .show = Show::Albedo});
    const Shot shot{createGridCamera(grid, {50, 60, 90}, {50, 10, 35})};
    fixture.render(shot);
    for (int i = 0; i < 40; ++i)
        fixture.voxels.update(editor.apply(parity::createRandomBrush(grid, rng)));
    const Image albedo = fixture.render(shot);
    const Image voxelCoordinates = VoxelFixture(device, grid, {.size = albedo.size, .show = Show::Voxel}).render(shot);
    ASSERT_GT(computeEnergy(albedo), 1000);
    for (size_t i = 0; i < albedo.pixels.size(); ++i)
        ASSERT_TRUE(isNear(
            albedo.pixels[i],
            grid.palette[grid.at(voxelCoordinates.pixels[i])].linearColor() * voxelCoordinates.pixels[i].a, 0.002));
}

ON_EVERY_API(VoxelView);

} // namespace
} // namespace myriad::test
