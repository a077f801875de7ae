#include <myriad/scene/mesh_optimizer.h>

#include <myriad/scene/vertex_arrays.h>

#include <meshoptimizer.h>

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace myriad {
namespace {

void shareEqualVertices(Mesh& mesh) {
    std::vector<std::span<const std::byte>> arrays;
    forEachVertexArray(mesh, [&](const auto& array) { arrays.push_back(std::as_bytes(std::span(array))); });
    const Groups equal(arrays, mesh.vertices.size());
    for (uint32_t& index : mesh.indices)
        index = equal.groupIndices[index];
    gatherVertices(mesh, equal.firstKeys);
}

void orderTriangles(Mesh& mesh) {
    constexpr float kToleratedCacheLoss = 1.05F;
    uint32_t* indices = mesh.indices.data();
    meshopt_optimizeVertexCache(indices, indices, mesh.indices.size(), mesh.vertices.size());
    meshopt_optimizeOverdraw(indices, indices, mesh.indices.size(), &mesh.vertices[0].position.x, mesh.vertices.size(),
                             sizeof(Vertex), kToleratedCacheLoss);
}

void orderVerticesByFirstUse(Mesh& mesh) {
    std::vector<uint32_t> sources(mesh.vertices.size());
    std::iota(sources.begin(), sources.end(), 0);
    sources.resize(meshopt_optimizeVertexFetch(sources.data(), mesh.indices.data(), mesh.indices.size(), sources.data(),
                                               sources.size(), sizeof(uint32_t)));
    gatherVertices(mesh, sources);
}

} // namespace

void optimizeMesh(Mesh& mesh, const Material& material) {
    if (mesh.topology != Mesh::Topology::Triangles || mesh.indices.empty() || mesh.hasFlatNormals)
        return;
    if (mesh.vertices.size() >= mesh.indices.size())
        shareEqualVertices(mesh);
    if (!material.blended && material.transmission == 0)
        orderTriangles(mesh);
    orderVerticesByFirstUse(mesh);
}

} // namespace myriad
