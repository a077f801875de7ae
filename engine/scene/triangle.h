#pragma once

#include <myriad/scene/scene.h>

#include <array>
#include <cmath>
#include <optional>

// The arithmetic is in doubles, where products of floats neither overflow nor vanish.
namespace myriad {

inline std::optional<dvec3> tryNormalize(const dvec3& vector) {
    const double length = glm::length(vector);
    return std::isnormal(length) ? std::optional(vector / length) : std::nullopt;
}

/// How many of the mesh's indices are corners of triangles: all, or none.
inline size_t getTriangleCornerCount(const Mesh& mesh) {
    return mesh.topology == Mesh::Topology::Triangles ? mesh.indices.size() : 0;
}

struct Triangle {
    std::array<dvec3, 3> positions{};

    Triangle(const Mesh& mesh, size_t firstIndex) {
        for (size_t corner = 0; corner < 3; ++corner)
            positions[corner] = mesh.vertices[mesh.indices[firstIndex + corner]].position;
    }

    /// As long as twice the area.
    dvec3 normal() const { return glm::cross(positions[1] - positions[0], positions[2] - positions[0]); }

    double angleAt(size_t corner) const {
        const dvec3 next = positions[(corner + 1) % 3] - positions[corner];
        const dvec3 previous = positions[(corner + 2) % 3] - positions[corner];
        return std::atan2(glm::length(glm::cross(next, previous)), glm::dot(next, previous));
    }
};

} // namespace myriad
