#pragma once

#include <myriad/core/math.h>

#include <limits>
#include <type_traits>

// Keeps a file's NaNs and infinities out of the scene.
namespace myriad {

template <int Length, class T>
bool isFinite(const glm::vec<Length, T>& vector) {
    return glm::all(glm::lessThanEqual(glm::abs(vector), glm::vec<Length, T>(std::numeric_limits<T>::max())));
}

template <int Length, class T>
glm::vec<Length, T> finiteOr(const glm::vec<Length, T>& vector, std::type_identity_t<T> fallback) {
    return isFinite(vector) ? vector : glm::vec<Length, T>(fallback);
}

/// Clamps a vertex color to [0, 1]. A non-finite color becomes white.
inline vec4 clampColor(const vec4& color) {
    return glm::clamp(finiteOr(color, 1), 0.0F, 1.0F);
}

} // namespace myriad
