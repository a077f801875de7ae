#include "shapes.h"
#include "support/files.h"
#include "support/rendering.h"

#include <myriad/render/renderer.h>
#include <myriad/scene/load.h>

#include <glm/ext/matrix_transform.hpp>

namespace myriad::test {
namespace {

size_t countDifferentPixels(const Image& a, const Image& b) {
    size_t count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i)
        count += a.pixels[i] != b.pixels[i] ? 1 : 0;
    return count;
}

class Culling : public RenderTest {
protected:
    /// Renders `cameras` in turn with and without culling, and returns the smallest fraction of primitives that it
    /// drew.
    static double compareAlongPath(
        RenderScene& scene, RenderViewDesc desc, std::span<const Camera> cameras,
        const std::function<void()>& beforeFrame = [] {}) {
        desc.shadows = false;
        desc.prefersFloatTarget = true;
        RenderView culled(scene, desc);
        desc.culling.isEnabled = false;
        RenderView whole(scene, desc);
        double minFraction = 1;
        for (size_t frame = 0; const Camera& camera : cameras) {
            beforeFrame();
            const auto renderAndCount = [&](RenderView& view) {
                view.render({.camera = camera});
                Image image = view.getRenderer().readTarget();
                return std::pair(image, dynamic_cast<Renderer&>(view.getRenderer()).countDrawnPrimitives());
            };
            const auto [expected, wholeCount] = renderAndCount(whole);
            const auto [actual, count] = renderAndCount(culled);
            EXPECT_GT(computeEnergy(expected), 10) << "frame " << frame;
            EXPECT_EQ(countDifferentPixels(actual, expected), 0) << "frame " << frame;
            minFraction = std::min(minFraction, static_cast<double>(count) / static_cast<double>(wholeCount));
            ++frame;
        }
        return minFraction;
    }

    /// Steps from behind a wall past its edge, and then cuts to other places and projections.
    static std::vector<Camera> createPath() {
        std::vector<Camera> cameras;
        for (const double x : {-5.0, -5.0, -3.0, -1.0, 0.0, 4.0, 4.2})
            cameras.emplace_back(Camera{.eye = {x, 2, 6}}).lookAt({x, 2, 0});
        cameras.emplace_back(Camera{.eye = {0, 9, -25}}).lookAt({0, 0, 0});
        cameras.emplace_back(Camera{.eye = {1, 2, -6}, .fovDegrees = 140}).lookAt({5, 1, 0});
        cameras.emplace_back(Camera{.eye = {-4, 5, 20}, .orthoHeight = 9}).lookAt({-4, 2, 0});
        cameras.push_back(cameras.front());
        return cameras;
    }
};

TEST_P(Culling, ChangesNoPixelAlongAPathWithCuts) {
    RenderScene scene(device, createCourtyard());
    for (const RenderViewDesc& desc :
         {RenderViewDesc{.size = {150, 83}},
          {.size = {150, 83}, .renderer = RendererKind::Deferred, .usesVisibilityBuffer = true},
          {.size = {150, 83}, .renderer = RendererKind::Deferred, .usesVisibilityBuffer = false}})
        EXPECT_LT(compareAlongPath(scene, desc, createPath()), 0.1);
}

TEST_P(Culling, CountingPrimitivesLeavesTheFrameReadable) {
    RenderScene scene(device, createCourtyard());
    RenderView view(scene, {.size = {150, 83}, .shadows = false});
    const Shot shot{.camera = createPath()[7]};
    view.render(shot);
    const Image expected = view.readLinear();
    view.render(shot);
    EXPECT_GT(dynamic_cast<Renderer&>(view.getRenderer()).countDrawnPrimitives(), 0);
    EXPECT_EQ(countDifferentPixels(view.readLinear(), expected), 0);
}

TEST_P(Culling, FollowsMovingOccludersUnderMultisampling) {
    RenderScene scene(device, createCourtyard());
    parity::Rng rng(2);
    const auto moveWall = [&] {
        scene.getGpuScene().setTransform(scene.getInitialIds().instances[1],
                                         glm::translate(dmat4(1), dvec3(rng.between(-12, 0), 0, 2)));
    };
    EXPECT_LT(compareAlongPath(scene, {.size = {97, 61}, .samples = 4}, createPath(), moveWall), 0.5);
}

TEST_P(Culling, ChangesNoPixelOfSponza) {
    SKIP_WITHOUT_DATA("sponza");
    RenderScene scene(device, loadScene(getDataDirectory() / "sponza/Sponza.gltf"));
    scene.setEnvironment({vec3(1)});
    std::vector<Camera> cameras;
    for (int i = 0; i < 8; ++i)
        cameras.emplace_back(Camera{.eye = {2.2 * i - 8.5, 1.7, -0.3}})
            .lookAt({10 * std::cos(0.5 * i), 3, 10 * std::sin(0.5 * i)});
    cameras.emplace_back(Camera{.eye = {-8, 5.5, 3.5}}).lookAt({8, 4, -2});
    EXPECT_LT(compareAlongPath(scene, {.size = {320, 180}}, cameras), 0.3);
    compareAlongPath(scene, {.size = {320, 180}, .renderer = RendererKind::Deferred, .usesVisibilityBuffer = true},
                     cameras);
}

// The path tracer shares none of the draws, so it shows that no winding, material or instance is mixed up.
TEST_P(Culling, EveryKindOfDrawMatchesThePathTracersAlbedo) {
    const Scene scene = createCourtyard();
    const std::string view = "--eye 2,8,-24 --target 0,2,-5 --fov 40 --show albedo --lod off ";
    const Image expected = render(scene, view + "--renderer path --filter point --spp 1").image;
    for (const char* renderer : {"", "--renderer deferred --visibility-buffer on"}) {
        for (const size_t maxMeshletIndices : {size_t{1} << 25U, size_t{5000}}) {
            app::Options options = parseOptions(view + renderer);
            options.culling.maxMeshletIndices = maxMeshletIndices;
            EXPECT_LT(compareImages(render(scene, options).image, expected).meanError, 0.01) << renderer;
        }
    }
}

TEST_P(Culling, TheVisibilityBufferGivesTheSurfacesOfTheGBufferPass) {
    const std::string deferred = "--renderer deferred --environment 0.2,0.3,0.4 --size 256x144 ";
    for (const auto& [scene, view] : {std::pair(createCourtyard(), "--eye 3,3,9 --target 0,2,0"),
                                      {createCourtyard(), "--eye 3,8,-20 --target 0,2,0 --ortho 12"},
                                      {parity::createShowroom(), ""}}) {
        const Image expected = render(scene, deferred + view + " --visibility-buffer off").image;
        EXPECT_GT(computeEnergy(expected), 1000);
        EXPECT_LT(compareImages(render(scene, deferred + view + " --visibility-buffer on").image, expected).meanError,
                  0.003)
            << view;
    }
}

TEST_P(Culling, PointsAndLinesKeepTheirColorsInTheVisibilityBuffer) {
    Scene scene{.materials = {{.unlit = true}}};
    parity::Rng rng(1);
    for (const Mesh::Topology topology : {Mesh::Topology::Points, Mesh::Topology::Lines}) {
        Mesh& mesh = scene.meshes.emplace_back(Mesh{.topology = topology});
        for (uint32_t i = 0; i < (topology == Mesh::Topology::Points ? 3000 : 140); ++i) {
            mesh.vertices.push_back({rng.within({{-2, -1, -4}, {2, 1, -2}})});
            mesh.colors.emplace_back(rng.within({dvec3(0.2), dvec3(1)}), 1);
            mesh.indices.push_back(i);
        }
        scene.instances.push_back({static_cast<uint32_t>(scene.instances.size())});
    }
    const std::string view = "--eye 0,0,0 --target 0,0,-1 --size 256x144 ";
    const Image expected = render(scene, view + "--culling off").image;
    EXPECT_GT(computeEnergy(expected), 5000);
    EXPECT_LT(
        compareImages(render(scene, view + "--renderer deferred --visibility-buffer on").image, expected).meanError,
        0.02);
}

ON_EVERY_API(Culling);

} // namespace
} // namespace myriad::test
