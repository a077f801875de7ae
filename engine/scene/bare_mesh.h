#pragma once

#include <myriad/scene/mesh_tools.h>

// What OBJ and PLY share: their files may hold no more than positions and faces.
namespace myriad {

/// Returns the default material. Neither format guarantees a winding order, so it is double-sided.
inline Material makeDefaultMaterial(bool hasVertexColors, bool unlit) {
    const float grey = hasVertexColors ? 1 : 0.8F;
    return {.baseColor = {grey, grey, grey, 1}, .roughness = 0.6F, .doubleSided = true, .unlit = unlit};
}

/// Gives every vertex a unit normal and tangent. The file's normals are kept where it has any.
inline void completeFrames(Mesh& mesh, const Material& material, bool hasNormals) {
    if (!hasNormals && mesh.topology == Mesh::Topology::Triangles)
        smoothNormals(mesh);
    else
        repairNormals(mesh);
    supplyTangents(mesh, material);
}

} // namespace myriad
