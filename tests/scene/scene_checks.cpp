#include "scene_checks.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>
#include <myriad/scene/load.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace myriad::test {
namespace {

bool isUnit(const vec3& vector) {
    return std::abs(glm::length(vector) - 1) < 1e-5F;
}

} // namespace

std::string encodePixelPng(glm::u8vec3 colour) {
    const TemporaryDirectory directory;
    writeImage(directory / "pixel.png", Image({1, 1}, vec4(vec3(colour) / 255.0F, 1)));
    return readFile(directory / "pixel.png");
}

Scene loadAs(const std::filesystem::path& path, std::string_view bytes) {
    writeFile(path, bytes);
    Scene scene = loadScene(path, {.optimize = false});
    const std::string name = path.string() + ": ";
    for (std::string& warning : scene.warnings) {
        EXPECT_TRUE(warning.starts_with(name)) << warning;
        warning.erase(0, name.size());
    }
    return scene;
}

Scene loadTemporaryFile(const char* name, std::string_view bytes) {
    const TemporaryDirectory directory;
    return loadAs(directory / name, bytes);
}

glm::u8vec4 getMapTexel(const Scene& scene, const std::optional<Map>& map) {
    return scene.images.at(map.value().image).at(0, 0);
}

std::vector<vec3> getCornerPositions(const Mesh& mesh) {
    std::vector<vec3> corners;
    corners.reserve(mesh.indices.size());
    for (const uint32_t index : mesh.indices)
        corners.push_back(mesh.vertices.at(index).position);
    return corners;
}

testing::AssertionResult isNear(const dvec3& actual, const dvec3& expected, double tolerance) {
    if (glm::distance(actual, expected) <= tolerance)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual << " is not " << expected;
}

testing::AssertionResult isSound(const Mesh& mesh) {
    for (const size_t size : {mesh.colors.size(), mesh.secondUvs.size()})
        if (size != 0 && size != mesh.vertices.size())
            return testing::AssertionFailure() << "an array does not have one element a vertex";
    const std::array<size_t, 3> cornersByTopology{3, 2, 1};
    if (mesh.indices.size() % cornersByTopology.at(static_cast<size_t>(mesh.topology)) != 0 ||
        std::ranges::any_of(mesh.indices, [&](uint32_t index) { return index >= mesh.vertices.size(); }))
        return testing::AssertionFailure() << "the indices are not whole primitives of the vertices";
    for (const auto& [position, normal, tangent, uv] : mesh.vertices) {
        if (!std::isfinite(glm::length(dvec3(position)) + glm::length(dvec2(uv))))
            return testing::AssertionFailure() << "position " << position << ", uv " << uv;
        if (!isUnit(normal) || !isUnit(tangent) || std::abs(glm::dot(normal, vec3(tangent))) > 1e-3F ||
            std::abs(tangent.w) != 1)
            return testing::AssertionFailure() << "normal " << normal << ", tangent " << tangent;
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult isSound(const Scene& scene) {
    for (const Instance& instance : scene.instances)
        if (instance.mesh >= scene.meshes.size())
            return testing::AssertionFailure() << "an instance has no mesh";
    for (const Material& material : scene.materials)
        for (const auto slot : kMaterialMaps)
            if (const std::optional<Map>& map = material.*slot; map && map->image >= scene.images.size())
                return testing::AssertionFailure() << "a map has no image";
    for (const Mesh& mesh : scene.meshes) {
        if (mesh.indices.empty() || mesh.material >= scene.materials.size())
            return testing::AssertionFailure() << "a mesh has no triangles or no material";
        const auto readsSecondUvs = [&](auto slot) {
            return (scene.materials[mesh.material].*slot).value_or(Map()).uvSet == 1;
        };
        if (std::ranges::any_of(kMaterialMaps, readsSecondUvs) == mesh.secondUvs.empty())
            return testing::AssertionFailure() << "the second UVs do not match the material";
        if (testing::AssertionResult result = isSound(mesh); !result)
            return result;
    }
    return testing::AssertionSuccess();
}

double computeArea(const Mesh& mesh) {
    const std::vector<vec3> corners = getCornerPositions(mesh);
    double area = 0;
    for (size_t i = 0; i < corners.size(); i += 3)
        area += glm::length(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
    return area;
}

testing::AssertionResult isSame(const Scene& actual, const Scene& expected) {
    const auto sameMesh = [](const Mesh& a, const Mesh& b) {
        return toBytes(a.vertices) == toBytes(b.vertices) && a.indices == b.indices && a.material == b.material &&
               a.topology == b.topology && a.colors == b.colors && a.secondUvs == b.secondUvs;
    };
    const auto sameInstance = [](const Instance& a, const Instance& b) {
        return a.mesh == b.mesh && a.worldFromMesh == b.worldFromMesh;
    };
    if (!std::ranges::equal(actual.meshes, expected.meshes, sameMesh) ||
        !std::ranges::equal(actual.instances, expected.instances, sameInstance))
        return testing::AssertionFailure() << "the geometry differs";
    if (actual.materials != expected.materials ||
        !std::ranges::equal(actual.images, expected.images, {}, &ByteImage::pixels, &ByteImage::pixels))
        return testing::AssertionFailure() << "the materials differ";
    return testing::AssertionSuccess();
}

} // namespace myriad::test
