#pragma once

#include <myriad/core/math.h>

namespace myriad {

/// A single-precision AABB, for the BVH builder.
struct Box {
    vec3 min{std::numeric_limits<float>::max()};
    vec3 max{std::numeric_limits<float>::lowest()};

    void include(const vec3& point) { include(Box{point, point}); }
    void include(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    friend Box operator|(Box merged, const Box& other) {
        merged.include(other);
        return merged;
    }
    friend Box operator&(const Box& a, const Box& b) { return {glm::max(a.min, b.min), glm::min(a.max, b.max)}; }

    bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    vec3 centre() const { return (min + max) / 2.0F; }
    /// Returns half the surface area, which is proportional to the probability that a random ray hits the box.
    float area() const {
        const vec3 size = max - min;
        return empty() ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
    }
};

} // namespace myriad
