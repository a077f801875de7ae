#pragma once

#include <myriad/scene/meshlets/simplifier.h>

namespace myriad {

inline constexpr uint32_t kMaxMeshletPrimitives = 64;

/// The error of one simplification, and a sphere around the triangles that it affects.
struct LodBounds {
    vec3 centre{0};
    float radius = 0;
    float error = 0; ///< A length in the mesh's units.
};

/// A few nearby triangles, lines or points, which are culled together.
struct Meshlet {
    std::vector<uint32_t> indices; ///< Into Mesh::vertices.
    Bounds bounds;
    /// The axis of a cone around the normals, and the sine of its half-angle. That is 1 if no view sees only back
    /// faces.
    vec4 cone{0, 0, 0, 1};
    /// A view draws the meshlet if the error of `own` is small enough there, and that of `parent` is not. All meshlets
    /// of one simplification have the same bounds, and so switch together.
    LodBounds own;
    LodBounds parent{.error = std::numeric_limits<float>::max()};
    uint32_t level = 0; ///< 0 for the mesh's own primitives, whose error is 0.
};

/// Divides `mesh` into meshlets. With `simplifies`, it adds levels of detail: it groups neighbouring meshlets, halves
/// each group's triangles within a fixed border, and repeats with other groups. Meshes that deform get none. It runs on
/// all cores, and its result does not depend on their number.
///
/// Karis, Stubbe and Wihlidal, "A Deep Dive into Nanite Virtualized Geometry", 2021.
std::vector<Meshlet> buildMeshlets(const Mesh& mesh, bool simplifies);

} // namespace myriad
