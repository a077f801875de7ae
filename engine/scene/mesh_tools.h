#pragma once

#include <myriad/scene/scene.h>

// Each tool takes a mesh whose indices are in range, and gives finite unit vectors however degenerate its triangles.
namespace myriad {

/// Gives every triangle three vertices of its own, with the triangle's normal. Only for triangles.
void flattenNormals(Mesh& mesh);

/// Averages the normals of the triangles around each position, but not of those that meet at more than 40 degrees: a
/// scan turns smooth and a box stays sharp. Vertices on such a crease are split. Only for triangles.
void smoothNormals(Mesh& mesh);

/// Brings normals to unit length. One that has no direction takes that of the triangles around it.
void repairNormals(Mesh& mesh);

/// Sets tangents from positions, unit normals and the UVs at which `normalMap` is sampled. As in glTF, the tangent
/// follows +u and the bitangent follows -v, which is up in the image. A vertex that mirrored and unmirrored triangles
/// share is split in two.
void generateTangents(Mesh& mesh, const Map& normalMap = {});

/// Generates tangents if `material` has a normal map or pattern. Otherwise they are arbitrary vectors perpendicular to
/// the unit normals.
void supplyTangents(Mesh& mesh, const Material& material);

/// Makes tangents unit vectors at right angles to their unit normals, with a sign of 1 or -1. One that has no direction
/// in that plane is generated.
void repairTangents(Mesh& mesh, const Material& material);

} // namespace myriad
