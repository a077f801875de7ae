#include <myriad/scene/scene.h>

namespace myriad {

Bounds Scene::bounds() const {
    constexpr size_t kMaxTightInstances = 8;
    std::vector<size_t> instanceCounts(meshes.size());
    for (const Instance& instance : instances)
        ++instanceCounts[instance.mesh];
    std::vector<Bounds> proxyBounds(meshes.size());
    for (size_t i = 0; i < meshes.size(); ++i)
        if (instanceCounts[i] > kMaxTightInstances)
            for (const Vertex& vertex : meshes[i].vertices)
                proxyBounds[i].include(vertex.position);

    Bounds box;
    for (const auto& [mesh, worldFromMesh] : instances) {
        if (proxyBounds[mesh].empty()) {
            for (const Vertex& vertex : meshes[mesh].vertices)
                box.include(worldFromMesh * dvec4(vertex.position, 1));
        } else {
            for (int corner = 0; corner < 8; ++corner)
                box.include(worldFromMesh * dvec4(proxyBounds[mesh].corner(corner), 1));
        }
    }
    if (box.empty())
        box.include(dvec3(0));
    return box.diagonal() > 0 ? box : Bounds{box.min - 0.5, box.max + 0.5};
}

size_t Scene::triangleCount() const {
    size_t count = 0;
    for (const Instance& instance : instances)
        if (const Mesh& mesh = meshes[instance.mesh]; mesh.topology == Mesh::Topology::Triangles)
            count += mesh.indices.size() / 3;
    return count;
}

} // namespace myriad
