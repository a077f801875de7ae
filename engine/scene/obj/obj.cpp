#include <myriad/scene/obj/obj.h>

#include <myriad/core/error.h>
#include <myriad/scene/bare_mesh.h>
#include <myriad/scene/obj/materials.h>
#include <myriad/scene/obj/source.h>
#include <myriad/scene/polygon.h>
#include <myriad/scene/vertex_arrays.h>

#include <glm/gtc/matrix_transform.hpp>

#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include <algorithm>

namespace myriad::obj {
namespace {

void addVertex(const VertexData& data, const Corner& corner, Mesh& mesh) {
    mesh.vertices.push_back({.position = data.positions[corner.position],
                             .normal = corner.normal == Corner::kAbsent ? vec3(0) : data.normals[corner.normal],
                             .uv = corner.uv == Corner::kAbsent ? vec2(0) : data.uvs[corner.uv]});
    if (!data.colors.empty())
        mesh.colors.push_back(data.colors[corner.position]);
}

/// Corners with the same position, normal and UV indices become one vertex.
Mesh buildMesh(const VertexData& data, const Batch& batch) {
    Groups uniqueCorners(batch.corners);
    Mesh mesh;
    mesh.vertices.reserve(uniqueCorners.firstKeys.size());
    for (const uint32_t corner : uniqueCorners.firstKeys)
        addVertex(data, batch.corners[corner], mesh);
    for (size_t first = 0; const Batch::Face& face : batch.faces) {
        try {
            triangulate(mesh.vertices, std::span(uniqueCorners.groupIndices).subspan(first, face.cornerCount),
                        mesh.indices);
        } catch (const Error& error) {
            throw Error("line {}: {}", face.lineNumber, error.what());
        }
        first += face.cornerCount;
    }
    if (batch.faces.empty())
        mesh.indices = std::move(uniqueCorners.groupIndices);
    return mesh;
}

/// Returns the index of the batch's material, and appends a default or unlit one to `materials` if it needs that.
uint32_t resolveMaterial(const BatchKey& key, bool hasVertexColors, std::vector<Material>& materials) {
    const bool unlit = key.topology != Mesh::Topology::Triangles && !key.hasNormals;
    if (key.material && !unlit)
        return *key.material;
    Material material = key.material ? materials[*key.material] : makeDefaultMaterial(hasVertexColors, unlit);
    material.unlit = unlit;
    materials.push_back(material);
    return static_cast<uint32_t>(materials.size()) - 1;
}

} // namespace

Scene readScene(const std::filesystem::path& path, const SceneDirectory& directory, StagedProgress& progress) {
    progress.beginStage(0.4);
    Source source(path, directory, progress);

    Scene scene{.warnings = source.warnings};
    progress.beginStage(0.6);
    addMaterials(source.materials, directory, scene, progress);

    std::vector<std::pair<BatchKey, Batch>> parts(std::move_iterator(source.batches.begin()),
                                                  std::move_iterator(source.batches.end()));
    std::vector<uint32_t> materials;
    for (const auto& [key, batch] : parts) {
        scene.instances.push_back({.mesh = static_cast<uint32_t>(materials.size()),
                                   .worldFromMesh = glm::translate(dmat4(1), source.vertexData.origin)});
        materials.push_back(resolveMaterial(key, !source.vertexData.colors.empty(), scene.materials));
    }
    scene.meshes.resize(parts.size());
    progress.beginStage(0.85);
    progress.runTasks(parts.size(), [&](size_t i) {
        auto& [key, batch] = parts[i];
        Mesh& mesh = scene.meshes[i] = buildMesh(source.vertexData, std::exchange(batch, {}));
        mesh.material = materials[i];
        mesh.topology = key.topology;
        completeFrames(mesh, scene.materials[mesh.material], key.hasNormals);
    });
    return scene;
}

} // namespace myriad::obj
