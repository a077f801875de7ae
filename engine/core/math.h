#pragma once

#include <glm/glm.hpp>

#include <concepts>
#include <cstdint>
#include <limits>
#include <numbers>

namespace myriad {

using glm::dmat4, glm::dvec2, glm::dvec3, glm::dvec4;
using glm::ivec2, glm::ivec3, glm::uvec2, glm::uvec3, glm::uvec4;
using glm::mat3, glm::mat4, glm::vec2, glm::vec3, glm::vec4;
using std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

inline constexpr double kPi = std::numbers::pi;

template <std::unsigned_integral T>
constexpr T divideRoundingUp(T value, std::type_identity_t<T> divisor) {
    return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T getMaxComponent(const glm::vec<3, T>& v) {
    return glm::max(v.x, glm::max(v.y, v.z));
}

/// An axis-aligned bounding box. It is empty until `include` adds a point.
struct Bounds {
    dvec3 min{std::numeric_limits<double>::infinity()};
    dvec3 max{-std::numeric_limits<double>::infinity()};

    void include(const dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    bool empty() const { return min.x > max.x; }
    bool contains(const dvec3& point) const { return !empty() && glm::clamp(point, min, max) == point; }
    dvec3 size() const { return max - min; }
    dvec3 centre() const { return (min + max) / 2.0; }
    double diagonal() const { return glm::length(size()); }
    /// Returns the box expanded about its centre until each side is at least a tenth of the longest, so that a flat
    /// scene has a volume.
    Bounds thickened() const {
        const dvec3 half = glm::max(size(), getMaxComponent(size()) / 10) / 2.0;
        return {centre() - half, centre() + half};
    }
    double volume() const { return size().x * size().y * size().z; }
    /// Returns a corner. Bits 0 to 2 of `index` select `max` instead of `min` on x, y and z.
    dvec3 corner(int index) const { return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)); }
};

} // namespace myriad
