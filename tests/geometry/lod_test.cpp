#include "shapes.h"
#include "support/files.h"
#include "support/rendering.h"

#include <myriad/render/renderer.h>
#include <myriad/scene/load.h>
#include <myriad/scene/mesh_tools.h>
#include <myriad/scene/meshlets/meshlets.h>

#include <map>

namespace myriad::test {
namespace {

/// Returns the triangles that a view at `eye` draws, if it allows an error of `errorPerMetre` times the distance.
std::vector<uint32_t> selectCut(std::span<const Meshlet> meshlets, const vec3& eye, float errorPerMetre) {
    const auto isFineEnough = [&](const LodBounds& bounds) {
        return bounds.error <= errorPerMetre * std::max(glm::distance(eye, bounds.centre) - bounds.radius, 0.0F);
    };
    std::vector<uint32_t> indices;
    for (const Meshlet& meshlet : meshlets)
        if (isFineEnough(meshlet.own) && !isFineEnough(meshlet.parent))
            indices.insert(indices.end(), meshlet.indices.begin(), meshlet.indices.end());
    return indices;
}

/// Returns the number of edges that are not crossed equally often in both directions.
size_t countOpenEdges(const Mesh& mesh, std::span<const uint32_t> indices) {
    std::map<std::array<float, 6>, int> balances;
    for (size_t i = 0; i < indices.size(); ++i) {
        const vec3 from = mesh.vertices[indices[i]].position;
        const vec3 to = mesh.vertices[indices[i - i % 3 + (i + 1) % 3]].position;
        ++balances[{from.x, from.y, from.z, to.x, to.y, to.z}];
        --balances[{to.x, to.y, to.z, from.x, from.y, from.z}];
    }
    return std::ranges::count_if(balances, [](const auto& edge) { return edge.second != 0; });
}

TEST(Meshlets, EveryCutOfAClosedMeshIsClosed) {
    for (const bool isFlat : {false, true}) {
        Mesh mesh = createBumpySphere(70, 0.05);
        if (isFlat)
            flattenNormals(mesh);
        ASSERT_EQ(countOpenEdges(mesh, mesh.indices), 0);
        const std::vector<Meshlet> meshlets = buildMeshlets(mesh, true);
        EXPECT_EQ(selectCut(meshlets, vec3(5), 0).size(), mesh.indices.size());
        EXPECT_LT(selectCut(meshlets, vec3(5), 1).size(), mesh.indices.size() / 20);
        parity::Rng rng(1);
        for (int i = 0; i < 12; ++i) {
            const std::vector<uint32_t> cut = selectCut(meshlets, rng.direction() * rng.between(1, 4),
                                                        std::exp2(static_cast<float>(rng.between(-7, -1))));
            EXPECT_FALSE(cut.empty());
            EXPECT_EQ(countOpenEdges(mesh, cut), 0) << i;
        }
    }
}

TEST(Meshlets, TheErrorBoundsTheDistanceFromASphere) {
    const Mesh mesh = createBumpySphere(60, 0);
    const double sourceError = 1 - std::cos(kPi / 60);
    for (const Meshlet& meshlet : buildMeshlets(mesh, true)) {
        for (size_t i = 0; i < meshlet.indices.size(); i += 3) {
            dvec3 centre(0);
            for (const uint32_t index : std::span(meshlet.indices).subspan(i, 3))
                centre += dvec3(mesh.vertices[index].position) / 3.0;
            ASSERT_LE(1 - glm::length(centre), meshlet.own.error + sourceError) << "level " << meshlet.level;
        }
    }
}

class LevelsOfDetail : public RenderTest {
protected:
    static Scene createSpheres() {
        Scene scene{.meshes = {createBumpySphere(90, 0.02)}, .materials = {{}}};
        for (const double distance : {4.0, 9.0, 20.0})
            scene.instances.push_back(
                {0, dmat4({1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {distance / 2 - 4, 0, -distance, 1})});
        scene.cameras.emplace_back();
        return scene;
    }
};

TEST_P(LevelsOfDetail, MoveNoOutlineByMoreThanAPixel) {
    RenderScene scene(device, createSpheres());
    const auto renderCoverage = [&](float lodPixels) {
        RenderView view(scene, {.size = {192, 108}, .show = Show::Albedo, .culling = {lodPixels}});
        view.render({});
        const Image image = view.readLinear();
        return std::pair(image, dynamic_cast<Renderer&>(view.getRenderer()).countDrawnPrimitives());
    };
    const auto [exact, exactCount] = renderCoverage(0);
    const auto [simplified, count] = renderCoverage(1);
    EXPECT_LT(count, exactCount / 2);
    for (uint32_t y = 1; y + 1 < exact.size.y; ++y) {
        for (uint32_t x = 1; x + 1 < exact.size.x; ++x) {
            bool isNearby = false;
            for (uint32_t i = 0; i < 9; ++i)
                isNearby |= exact.at(x + i % 3 - 1, y + i / 3 - 1).a == simplified.at(x, y).a;
            ASSERT_TRUE(isNearby) << x << ", " << y;
        }
    }
}

// Nothing can shadow a convex mesh, but a level of detail lies inside it.
TEST_P(LevelsOfDetail, CastNoShadowOnThemselves) {
    Scene scene = createSpheres();
    scene.meshes[0] = createBumpySphere(90, 0);
    const std::string view = "--renderer deferred --sun 0,1,0.6 --size 192x108 ";
    const Image expected = render(scene, view + "--shadows off").image;
    for (const char* structure : {"bvh", "grid"})
        EXPECT_LT(compareImages(render(scene, view + "--shadows on --shadow-structure " + structure).image, expected)
                      .meanError,
                  0.01)
            << structure;
}

TEST_P(LevelsOfDetail, KeepTheVertexColorsOfAFlatMesh) {
    constexpr uint32_t kSide = 64;
    Scene scene{.meshes = {{}}, .instances = {{}}, .materials = {{.unlit = true}}};
    Mesh& mesh = scene.meshes[0];
    for (uint32_t i = 0; i < kSide * kSide; ++i) {
        const uvec2 cell(i % kSide, i / kSide);
        mesh.vertices.push_back({vec3(cell, 0), {0, 0, 1}});
        mesh.colors.emplace_back((cell.x / 3 + cell.y / 5) % 2, 0.5, cell.x % 7 == 0, 1);
        if (cell.x + 1 < kSide && cell.y + 1 < kSide)
            mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + kSide, i + 1, i + kSide + 1, i + kSide});
    }
    const std::string view = "--eye 32,32,40 --target 32,32,0 ";
    EXPECT_LT(compareImages(render(scene, view).image, render(scene, view + "--lod off").image).meanError, 0.001);
}

TEST_P(LevelsOfDetail, ChangeSponzaByUnderOnePercent) {
    SKIP_WITHOUT_DATA("sponza");
    const Scene scene = loadScene(getDataDirectory() / "sponza/Sponza.gltf");
    for (const std::string view : {"--eye=-8.5,1.7,-0.3 --target 10,3,-0.3 --lights 2k --size 640x360",
                                   "--eye=-8,5.5,3.5 --target 8,4,-2 --lights 300 --shadows on --size 480x270"})
        EXPECT_LT(compareImages(render(scene, view).image, render(scene, view + " --lod off").image).meanError, 0.01)
            << view;
}

ON_EVERY_API(LevelsOfDetail);

} // namespace
} // namespace myriad::test
