#pragma once

#include <myriad/scene/finite.h>

#include <glm/gtc/quaternion.hpp>

// Arithmetic on affine transforms.
namespace myriad {

/// Returns the transform that scales, then rotates by a quaternion in the order x, y, z, w, and then translates.
inline dmat4 composeTransform(const dvec3& translation, const dvec4& rotation, const dvec3& scale) {
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat(rotation.w, dvec3(rotation))));
    return {dvec4(axes[0] * scale.x, 0), dvec4(axes[1] * scale.y, 0), dvec4(axes[2] * scale.z, 0),
            dvec4(translation, 1)};
}

/// Returns `a * b`, and ignores the last row of both.
inline dmat4 multiplyAffine(const dmat4& a, const dmat4& b) {
    const auto transformVector = [&](const dvec4& v) { return a[0] * v.x + a[1] * v.y + a[2] * v.z; };
    return {transformVector(b[0]), transformVector(b[1]), transformVector(b[2]), transformVector(b[3]) + a[3]};
}

/// Returns whether every element of `matrix` is finite as a float, which the renderers require.
inline bool fitsFloats(const mat4& matrix) {
    return isFinite(matrix[0]) && isFinite(matrix[1]) && isFinite(matrix[2]) && isFinite(matrix[3]);
}

/// Returns `transform` with a scale of 0, which hides an instance from every renderer.
inline dmat4 collapseTransform(const dmat4& transform) {
    return {dvec4(0), dvec4(0), dvec4(0), transform[3]};
}

/// Returns the UV transform that scales, then rotates counter-clockwise by `angle` radians as seen with v pointing
/// down, and then translates.
inline glm::mat3x2 composeUvTransform(const dvec2& offset, double angle, const dvec2& scale) {
    return {dvec2(std::cos(angle), -std::sin(angle)) * scale.x, dvec2(std::sin(angle), std::cos(angle)) * scale.y,
            offset};
}

} // namespace myriad
