#pragma once

#include <myriad/scene/scene.h>

#include <span>

namespace myriad {

/// How far simplified triangles deviate from their source, as lengths in the mesh's units.
struct SimplificationError {
    float distance = 0;   ///< Between the two surfaces.
    float appearance = 0; ///< The size of the largest feature whose UVs, colors or normals have changed.
};

struct SimplifiedTriangles {
    std::vector<uint32_t> indices;
    SimplificationError error;
};

/// Simplifies parts of one mesh, with meshoptimizer. The results use the mesh's own vertices.
class Simplifier {
public:
    /// `mesh` must outlive it.
    explicit Simplifier(const Mesh& mesh);

    /// Tries to halve the triangles of `indices`, and keeps their border, so that no crack opens towards any other
    /// triangles. Returns nothing if it cannot remove many. It can be called concurrently.
    std::optional<SimplifiedTriangles> simplify(std::span<const uint32_t> indices) const;

private:
    const Mesh& mesh_;
    /// For each vertex, the first one with nearly the same position, and the first that also has its UVs and its color.
    /// Normals are left out, or a flat-shaded mesh would have no edge that can collapse.
    std::vector<uint32_t> positionIndices_, weldedIndices_;
};

} // namespace myriad
