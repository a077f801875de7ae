#pragma once

#include <myriad/scene/scene.h>

#include <span>

// Skinning and morphing on the CPU, for the rest pose, voxels and emitters. shaders/gpu_scene/deform.comp does the same
// for each frame.
namespace myriad {

/// The three rows of a joint's transform from the bind pose to the mesh's space.
using JointRows = glm::mat3x4;

/// The shape of one instance of a mesh that has Mesh::bindVertices. Weights and joints that are missing have no effect.
struct MeshPose {
    std::vector<JointRows> joints;
    std::vector<float> morphWeights;

    bool operator==(const MeshPose&) const = default;
};

/// Returns the vertices of `mesh` in `pose`.
std::vector<Vertex> deformVertices(const Mesh& mesh, const MeshPose& pose);

/// Fills `joints` for `skin`, with the nodes at `sceneFromNodes`, and returns the transform of the skinned instance.
/// That is the first joint's, which keeps the vertices precise far from the origin, and their winding right in a
/// mirrored skeleton.
dmat4 computeJoints(const Skin& skin, std::span<const dmat4> sceneFromNodes, std::vector<JointRows>& joints);

} // namespace myriad
