#include "scene_checks.h"

#include <myriad/scene/mesh_optimizer.h>
#include <myriad/scene/polygon.h>

#include <glm/gtc/matrix_transform.hpp>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <random>

namespace myriad::test {
namespace {

Mesh triangulated(const std::vector<vec2>& outline) {
    Mesh mesh;
    for (const vec2& point : outline)
        mesh.vertices.push_back({.position = {point.x, 7, point.y}});
    std::vector<uint32_t> corners(outline.size());
    std::iota(corners.begin(), corners.end(), 0);
    triangulate(mesh.vertices, corners, mesh.indices);
    return mesh;
}

/// A grid whose triangles are in random order and share no vertices. Colours and second UVs repeat the positions.
Mesh makeShuffledGrid(int side) {
    std::vector<std::array<ivec2, 3>> triangles;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            triangles.push_back({{{x, y}, {x + 1, y}, {x, y + 1}}});
            triangles.push_back({{{x + 1, y}, {x + 1, y + 1}, {x, y + 1}}});
        }
    }
    std::ranges::shuffle(triangles, std::mt19937(1));
    Mesh mesh;
    for (const auto& triangle : triangles) {
        for (const ivec2 corner : triangle) {
            mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({.position = {corner, 0}});
            mesh.colors.emplace_back(corner, 0, 1);
            mesh.secondUvs.emplace_back(corner);
        }
    }
    return mesh;
}

std::multiset<std::string> collectTriangles(const Mesh& mesh) {
    const std::string bytes = toBytes(getCornerPositions(mesh));
    std::multiset<std::string> triangles;
    for (size_t i = 0; i < bytes.size(); i += 3 * sizeof(vec3))
        triangles.insert(bytes.substr(i, 3 * sizeof(vec3)));
    return triangles;
}

/// Behind a first-in, first-out cache of 16 vertices.
double shadedVerticesPerTriangle(const Mesh& mesh) {
    std::deque<uint32_t> cache(16, UINT32_MAX);
    double misses = 0;
    for (const uint32_t index : mesh.indices) {
        if (std::ranges::find(cache, index) == cache.end()) {
            cache.pop_front();
            cache.push_back(index);
            ++misses;
        }
    }
    return 3 * misses / static_cast<double>(mesh.indices.size());
}

// Triangles that overlap or reach outside would add up to more than the polygon.
RC_GTEST_PROP(Polygon, TrianglesCoverASkylineExactly, (bool reversed)) {
    const auto heights = *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 6)));
    std::vector<vec2> outline{{heights.size(), 0}, {0, 0}};
    for (size_t x = 0; x < heights.size(); ++x) {
        if (x == 0 || heights[x] != heights[x - 1])
            outline.emplace_back(x, heights[x]);
        outline.emplace_back(x + 1, heights[x]);
    }
    const auto start = outline.begin() + *rc::gen::inRange<std::ptrdiff_t>(0, std::ssize(outline));
    std::rotate(outline.begin(), start, outline.end());
    if (reversed)
        std::ranges::reverse(outline);
    const Mesh mesh = triangulated(outline);
    RC_ASSERT(mesh.indices.size() == 3 * (outline.size() - 2));
    RC_ASSERT(computeArea(mesh) == static_cast<double>(std::reduce(heights.begin(), heights.end())));
}

TEST(Polygon, AHoleJoinedToTheOutlineStaysOpen) {
    EXPECT_EQ(
        computeArea(triangulated({{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}})), 8);
}

TEST(Polygon, OneWithoutEarsStillEnds) {
    EXPECT_EQ(triangulated(std::vector(9, vec2(1))).indices.size(), 21);
    EXPECT_EQ(triangulated({{0, 0}, {1, 1}, {1, 0}, {0, 1}}).indices.size(), 6);
}

TEST(MeshOptimizer, ShadesFewerVerticesForTheSameTriangles) {
    const Mesh original = makeShuffledGrid(40);
    Mesh mesh = original;
    optimizeMesh(mesh, {});
    EXPECT_TRUE(collectTriangles(mesh) == collectTriangles(original));
    EXPECT_LT(shadedVerticesPerTriangle(mesh), 0.8); // The minimum possible is 0.5, and the unoptimized mesh has 3.
    ASSERT_EQ(mesh.vertices.size(), 41 * 41);
    for (uint32_t firstUnused = 0; const uint32_t index : mesh.indices) {
        ASSERT_LE(index, firstUnused);
        firstUnused = std::max(firstUnused, index + 1);
        ASSERT_EQ(vec3(mesh.colors.at(index)), mesh.vertices[index].position);
        ASSERT_EQ(mesh.secondUvs.at(index), vec2(mesh.vertices[index].position));
    }
}

TEST(MeshOptimizer, KeepsTheOrderOfBlendedTriangles) {
    for (const Material& material : {Material{.blended = true}, Material{.transmission = 0.5}}) {
        Mesh mesh = makeShuffledGrid(8);
        optimizeMesh(mesh, material);
        EXPECT_EQ(getCornerPositions(mesh), getCornerPositions(makeShuffledGrid(8)));
    }
}

TEST(SceneBounds, AreTightAroundARotatedMesh) {
    const Scene scene{.meshes = {triangulated({{0, 0}, {1, 0}, {0, 1}})},
                      .instances = {{.worldFromMesh = glm::rotate(dmat4(1), kPi / 4, {0, 1, 0})}}};
    EXPECT_TRUE(isNear(scene.bounds().size(), {std::sqrt(0.5), 0, std::sqrt(2)}));
}

TEST(SceneBounds, DoNotVisitEveryVertexOfEveryInstance) {
    Scene scene{.meshes = {{.vertices = std::vector(500000, Vertex{.position = {1, 2, 3}})}}};
    scene.meshes[0].vertices[77].position = {-1, 0, 0};
    for (int i = 0; i < 10000; ++i)
        scene.instances.push_back({.worldFromMesh = glm::translate(dmat4(1), {i, 0, 0})});
    const Bounds bounds = scene.bounds();
    EXPECT_EQ(bounds.min, dvec3(-1, 0, 0));
    EXPECT_EQ(bounds.max, dvec3(10000, 2, 3));

    // No vertex lies at the corner (-1, 2, 0) of the mesh's box, so only that box can take this shear down to -3.
    scene.instances[0].worldFromMesh[1].x = -1;
    EXPECT_EQ(scene.bounds().min.x, -3);
}

} // namespace
} // namespace myriad::test
