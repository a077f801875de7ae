#pragma once

#include "support/files.h"

#include <myriad/scene/scene.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace glm {

template <length_t Length, class T>
std::ostream& operator<<(std::ostream& out, const vec<Length, T>& vector) {
    for (length_t i = 0; i < Length; ++i)
        out << (i == 0 ? "(" : ", ") << +vector[i];
    return out << ")";
}

} // namespace glm

namespace myriad::test {

using Lines = std::vector<std::string>;

template <class T>
std::string toBytes(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A PNG of one pixel.
std::string encodePixelPng(glm::u8vec3 colour);

/// Saves a file and loads it, in its own order of triangles. Each warning must start with the file's name, and comes
/// back without it.
Scene loadAs(const std::filesystem::path& path, std::string_view bytes);

/// Calls loadAs with a file named `name` in a temporary directory.
Scene loadTemporaryFile(const char* name, std::string_view bytes);

/// The linear value of the sRGB color (200, 60, 30).
inline constexpr dvec3 kLinearRed(0.5775804, 0.0451862, 0.0129830);

/// The one pixel of a map's image.
glm::u8vec4 getMapTexel(const Scene& scene, const std::optional<Map>& map);

/// The position at each corner of each triangle, line or point.
std::vector<vec3> getCornerPositions(const Mesh& mesh);

testing::AssertionResult isNear(const dvec3& actual, const dvec3& expected, double tolerance = 1e-6);

/// Indices are in range, numbers are finite, and every normal and tangent are unit vectors at right angles.
testing::AssertionResult isSound(const Mesh& mesh);
testing::AssertionResult isSound(const Scene& scene);

/// The area of a mesh's triangles.
double computeArea(const Mesh& mesh);

/// Meshes, instances, materials and images are equal to the bit.
testing::AssertionResult isSame(const Scene& actual, const Scene& expected);

} // namespace myriad::test
