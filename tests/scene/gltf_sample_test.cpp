#include "gltf_file.h"

#include <myriad/core/file.h>
#include <myriad/scene/load.h>
#include <myriad/scene/mesh_tools.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

Scene loadSample(const std::string& name) {
    return loadScene(getDataDirectory() / "gltf" / name);
}

TEST(GltfSample, SponzaOpensWhole) {
    SKIP_WITHOUT_DATA("sponza");
    const Scene scene = loadScene(getDataDirectory() / "sponza/Sponza.gltf");
    size_t triangles = 0;
    for (const Mesh& mesh : scene.meshes)
        triangles += mesh.indices.size() / 3;
    EXPECT_EQ(triangles, 262267);
    EXPECT_EQ(scene.instances.size(), 103);
    EXPECT_EQ(scene.materials.size(), 25);
    EXPECT_EQ(scene.images.size(), 69);
    EXPECT_EQ(scene.warnings, Lines());
    EXPECT_TRUE(isNear(scene.bounds().size(), {29.77, 12.45, 18.31}, 0.02));
    EXPECT_TRUE(isSound(scene));
}

/// What stays the same where compression reorders and quantizes: integrals over the surface, in the world.
struct Moments {
    double area = 0;
    dvec3 meanPosition{0};
    double meanOutwardness = 0; ///< Of the normals, seen from the middle of the bounds.
    dvec2 meanUv{0};            ///< Where the base colour is sampled.

    explicit Moments(const Scene& scene) {
        const dvec3 centre = scene.bounds().centre();
        for (const auto& [index, worldFromMesh] : scene.instances) {
            const Mesh& mesh = scene.meshes[index];
            const Map map = scene.materials[mesh.material].baseColorMap.value_or(Map());
            std::vector<dvec3> corners;
            for (const vec3& corner : getCornerPositions(mesh))
                corners.emplace_back(worldFromMesh * dvec4(corner, 1));
            for (size_t i = 0; i < corners.size(); ++i) {
                const dvec3* triangle = &corners[i - i % 3];
                const double cornerArea =
                    glm::length(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0])) / 6;
                const Vertex& vertex = mesh.vertices[mesh.indices[i]];
                const dvec3 normal = glm::normalize(worldFromMesh * dvec4(vertex.normal, 0));
                area += cornerArea;
                meanPosition += cornerArea * corners[i];
                meanOutwardness += cornerArea * glm::dot(normal, glm::normalize(corners[i] - centre));
                meanUv += cornerArea * dvec2(map.transform * vec3(vertex.uv, 1));
            }
        }
        meanPosition /= area;
        meanOutwardness /= area;
        meanUv /= area;
    }
};

TEST(GltfSample, CompressedModelsMatchThePlainOnes) {
    SKIP_WITHOUT_DATA("gltf");
    for (const auto& [plainName, packedName] :
         {std::pair{"Box/glTF/Box.gltf", "Box/glTF-Draco/Box.gltf"},
          {"Box/glTF/Box.gltf", "BoxMeshopt/BoxMeshopt.glb"},
          {"Duck/glTF/Duck.gltf", "Duck/glTF-Draco/Duck.gltf"},
          {"Duck/glTF/Duck.gltf", "Duck/glTF-Quantized/Duck.gltf"},
          {"RiggedSimple/glTF/RiggedSimple.gltf", "RiggedSimple/glTF-Draco/RiggedSimple.gltf"}}) {
        SCOPED_TRACE(packedName);
        const Scene plain = loadSample(plainName);
        const Scene packed = loadSample(packedName);
        const double tolerance = 1e-3 * plain.bounds().diagonal();
        EXPECT_EQ(packed.meshes.at(0).indices.size(), plain.meshes.at(0).indices.size());
        EXPECT_TRUE(isNear(packed.bounds().min, plain.bounds().min, tolerance));
        EXPECT_TRUE(isNear(packed.bounds().max, plain.bounds().max, tolerance));
        const Moments expected(plain);
        const Moments actual(packed);
        EXPECT_NEAR(actual.area / expected.area, 1, 3e-3);
        EXPECT_TRUE(isNear(actual.meanPosition, expected.meanPosition, tolerance));
        EXPECT_NEAR(actual.meanOutwardness, expected.meanOutwardness, 5e-3);
        EXPECT_TRUE(isNear({actual.meanUv, 0}, {expected.meanUv, 0}, 1e-3));
    }
}

TEST(GltfSample, WebpIsPreferredAndLooksLikeItsFallback) {
    SKIP_WITHOUT_DATA("gltf");
    const ByteImage webp = loadSample("CesiumBoxWebp/CesiumBoxWebp-Required.gltf").images.at(0);
    const std::filesystem::path path = getDataDirectory() / "gltf/CesiumBoxWebp/CesiumBoxWebp-WithFallbackPNG.gltf";
    EXPECT_TRUE(loadScene(path).images.at(0).pixels == webp.pixels);

    GltfFile file;
    file.json = Json::parse(readFile(path));
    file.json["textures"][0].erase("extensions");
    const ByteImage png = file.load().images.at(0);
    ASSERT_EQ(png.size, webp.size);
    double difference = 0;
    for (size_t i = 0; i < png.pixels.size(); ++i)
        difference += glm::distance(vec4(png.pixels[i]), vec4(webp.pixels[i]));
    EXPECT_LT(difference / static_cast<double>(png.pixels.size()), 5);
}

TEST(GltfSample, TheDuckIsTheSameInEveryPacking) {
    SKIP_WITHOUT_DATA("gltf");
    const Scene plain = loadSample("Duck/glTF/Duck.gltf");
    for (const char* name : {"Duck/glTF-Binary/Duck.glb", "Duck/glTF-Embedded/Duck.gltf"}) {
        const Scene packed = loadSample(name);
        EXPECT_TRUE(toBytes(packed.meshes.at(0).vertices) == toBytes(plain.meshes.at(0).vertices)) << name;
        EXPECT_TRUE(packed.meshes.at(0).indices == plain.meshes.at(0).indices) << name;
        EXPECT_TRUE(packed.images.at(0).pixels == plain.images.at(0).pixels) << name;
    }
}

TEST(GltfSample, GeneratedTangentsMatchThoseThatBlenderExported) {
    SKIP_WITHOUT_DATA("gltf");
    const Mesh exported = loadSample("NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb").meshes.at(0);
    Mesh generated = exported;
    generateTangents(generated);
    for (size_t i = 0; i < exported.indices.size(); ++i) {
        const vec4 expected = exported.vertices[exported.indices[i]].tangent;
        const vec4 actual = generated.vertices[generated.indices[i]].tangent;
        ASSERT_TRUE(isNear(vec3(actual), vec3(expected), 0.01)) << i;
        ASSERT_EQ(actual.w, expected.w) << i;
    }
}

} // namespace
} // namespace myriad::test
