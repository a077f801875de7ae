#include <myriad/scene/atrium/atrium.h>
#include <myriad/scene/atrium/patterns.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

namespace myriad::test {
namespace {

const Scene& built() {
    static const Scene scene = makeAtrium();
    return scene;
}

float difference(const atrium::Texel& a, const atrium::Texel& b) {
    return glm::distance(a.color, b.color) + std::abs(a.alpha - b.alpha) + std::abs(a.roughness - b.roughness) +
           std::abs(a.metallic - b.metallic) + 1000 * std::abs(a.height - b.height);
}

TEST(Atrium, IndicesAreInRange) {
    for (const Instance& instance : built().instances)
        EXPECT_LT(instance.mesh, built().meshes.size());
    for (const Mesh& mesh : built().meshes) {
        EXPECT_LT(mesh.material, built().materials.size());
        EXPECT_EQ(mesh.indices.size() % 3, 0);
        ASSERT_FALSE(mesh.indices.empty());
        EXPECT_LT(std::ranges::max(mesh.indices), mesh.vertices.size());
    }
    for (const Material& material : built().materials)
        for (const auto& map : {material.baseColorMap, material.metallicRoughnessMap, material.normalMap})
            EXPECT_LT(map.value_or(Map{}).image, built().images.size());
}

TEST(Atrium, TangentFramesAreOrthonormal) {
    for (const Mesh& mesh : built().meshes)
        for (const Vertex& vertex : mesh.vertices) {
            ASSERT_TRUE(std::isfinite(glm::length(vertex.position) + glm::length(vertex.uv)));
            ASSERT_NEAR(glm::length(vertex.normal), 1, 1e-4);
            ASSERT_NEAR(glm::length(vec3(vertex.tangent)), 1, 1e-4);
            ASSERT_NEAR(glm::dot(vertex.normal, vec3(vertex.tangent)), 0, 1e-4);
            ASSERT_EQ(std::abs(vertex.tangent.w), 1);
        }
}

TEST(Atrium, WindingAgreesWithNormals) {
    for (const Mesh& mesh : built().meshes)
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[first + i]]; };
            const vec3 origin = corner(0).position;
            const vec3 front = glm::cross(corner(1).position - origin, corner(2).position - origin);
            for (size_t i = 0; i < 3; ++i)
                ASSERT_GT(glm::dot(front, corner(i).normal), 0) << "material " << mesh.material << ", index " << first;
        }
}

TEST(Atrium, KeepsToItsBudget) {
    size_t triangles = 0;
    for (const Instance& instance : built().instances)
        triangles += built().meshes[instance.mesh].indices.size() / 3;
    EXPECT_LE(triangles, 150'000);
    EXPECT_LE(built().instances.size(), 100);
    for (const ByteImage& image : built().images)
        EXPECT_TRUE(image.size == uvec2(512) || image.size == uvec2(1024));
}

TEST(Atrium, StandsUnlitOnTheOriginAroundItsCameras) {
    const Bounds bounds = built().bounds();
    EXPECT_LT(glm::distance(bounds.min, dvec3(-14.9, 0, -8.5)), 1e-3);
    EXPECT_LT(glm::distance(bounds.max, dvec3(14.9, 13, 8.5)), 1e-3);
    EXPECT_TRUE(built().lights.empty() && built().directionalLights.empty());
    EXPECT_EQ(built().cameras.size(), 2);
    for (const Camera& camera : built().cameras)
        EXPECT_EQ(glm::clamp(camera.eye, bounds.min, bounds.max), camera.eye);
}

TEST(Atrium, TexturesTile) {
    using namespace atrium;
    const auto redBrocade = +[](vec2 uv) { return brocade(uv, {1, 0, 0}); };
    for (const auto& [name, pattern] : {std::pair{"ashlar", &ashlar},
                                        {"white marble", whiteMarble},
                                        {"dark marble", darkMarble},
                                        {"paving", paving},
                                        {"brocade", redBrocade},
                                        {"fringe", fringe},
                                        {"sprig", sprig}})
        for (int i = 0; i < 512; ++i) {
            const float t = (float(i) + 0.5F) / 512;
            ASSERT_LT(difference(pattern({0, t}), pattern({1, t})), 0.02) << name << ", across, at " << t;
            ASSERT_LT(difference(pattern({t, 0}), pattern({t, 1})), 0.02) << name << ", down, at " << t;
        }
}

TEST(Atrium, IsTheSameEveryTime) {
    const Scene again = makeAtrium();
    const auto sameMesh = [](const Mesh& a, const Mesh& b) {
        return a.material == b.material && a.indices == b.indices && a.vertices.size() == b.vertices.size() &&
               std::memcmp(a.vertices.data(), b.vertices.data(), a.vertices.size() * sizeof(Vertex)) == 0;
    };
    EXPECT_TRUE(std::ranges::equal(again.meshes, built().meshes, sameMesh));
    EXPECT_TRUE(std::ranges::equal(again.images, built().images, {}, &ByteImage::pixels, &ByteImage::pixels));
}

} // namespace
} // namespace myriad::test
