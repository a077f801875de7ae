#pragma once

#include <myriad/scene/scene.h>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

// What must be done to all of a mesh's per-vertex arrays together.
namespace myriad {

/// Calls `work` with each per-vertex array that the mesh has.
template <class Work>
void forEachVertexArray(Mesh& mesh, const Work& work) {
    work(mesh.vertices);
    if (!mesh.colors.empty())
        work(mesh.colors);
    if (!mesh.secondUvs.empty())
        work(mesh.secondUvs);
    if (!mesh.bindVertices.empty())
        work(mesh.bindVertices);
}

/// Makes vertex i a copy of the old vertex sources[i]. The indices are left to the caller.
void gatherVertices(Mesh& mesh, std::span<const uint32_t> sources);

/// Gives every index a vertex of its own.
void separateCorners(Mesh& mesh);

/// Renumbers `indices` from 0 without gaps, in the same order of size, and returns the old index of each new one.
/// Throws Error for an index that is not below `vertexCount`.
std::vector<uint32_t> compactIndices(std::vector<uint32_t>& indices, size_t vertexCount);

/// Keys sorted into groups of equal bytes, which are numbered in order of appearance.
struct Groups {
    std::vector<uint32_t> groupIndices;
    std::vector<uint32_t> firstKeys; ///< One a group.

    /// The arrays are equally long, and key i is made of element i of each.
    explicit Groups(std::span<const std::span<const std::byte>> arrays, size_t keyCount);

    template <class Key>
    explicit Groups(const std::vector<Key>& keys) : Groups(std::array{std::as_bytes(std::span(keys))}, keys.size()) {}
};

} // namespace myriad
