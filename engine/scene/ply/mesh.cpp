#include <myriad/scene/ply/mesh.h>

#include <myriad/core/error.h>
#include <myriad/scene/bare_mesh.h>
#include <myriad/scene/finite.h>
#include <myriad/scene/ply/tables.h>
#include <myriad/scene/ply/textures.h>
#include <myriad/scene/polygon.h>
#include <myriad/scene/vertex_arrays.h>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace myriad::ply {
namespace {

struct TexturedMesh {
    Mesh mesh;
    std::vector<uint32_t> primitiveTextures; ///< One per triangle or point.
};

/// Creates one vertex for each distinct pair of vertex index and corner UV.
void applyCornerUvs(Tables& tables) {
    Groups uniqueCorners(
        std::array{std::as_bytes(std::span(tables.corners)), std::as_bytes(std::span(tables.cornerUvs))},
        tables.corners.size());
    std::vector<uint32_t> sources;
    sources.reserve(uniqueCorners.firstKeys.size());
    for (const uint32_t corner : uniqueCorners.firstKeys)
        sources.push_back(tables.corners[corner]);
    gatherVertices(tables.vertexData, sources);
    for (size_t i = 0; i < sources.size(); ++i)
        tables.vertexData.vertices[i].uv = tables.cornerUvs[uniqueCorners.firstKeys[i]];
    tables.corners = std::move(uniqueCorners.groupIndices);
}

/// Skips faces with a non-finite position.
TexturedMesh triangulateFaces(Tables& tables) {
    if (!tables.cornerUvs.empty())
        applyCornerUvs(tables);
    TexturedMesh result{.mesh = std::move(tables.vertexData)};
    Mesh& mesh = result.mesh;
    const bool usesFaceColors = mesh.colors.empty() && !tables.faceColors.empty();
    std::vector<vec4> cornerColors;
    for (size_t face = 0, first = 0; face < tables.faces.size(); first += tables.faces[face++].cornerCount) {
        const auto corners = std::span(tables.corners).subspan(first, tables.faces[face].cornerCount);
        if (!std::ranges::all_of(corners, [&](uint32_t index) { return isFinite(mesh.vertices[index].position); }))
            continue;
        triangulate(mesh.vertices, corners, mesh.indices);
        result.primitiveTextures.resize(mesh.indices.size() / 3, tables.faces[face].texture);
        if (usesFaceColors)
            cornerColors.resize(mesh.indices.size(), tables.faceColors[face]);
    }
    gatherVertices(mesh, compactIndices(mesh.indices, mesh.vertices.size()));
    if (usesFaceColors) {
        separateCorners(mesh);
        mesh.colors = std::move(cornerColors);
    }
    return result;
}

/// Skips non-finite positions, which scanners write where a ray had no return.
TexturedMesh buildPointCloud(Tables& tables) {
    TexturedMesh result{.mesh = std::move(tables.vertexData)};
    Mesh& mesh = result.mesh;
    mesh.topology = Mesh::Topology::Points;
    for (uint32_t i = 0; i < mesh.vertices.size(); ++i)
        if (isFinite(mesh.vertices[i].position))
            mesh.indices.push_back(i);
    gatherVertices(mesh, compactIndices(mesh.indices, mesh.vertices.size()));
    result.primitiveTextures.resize(mesh.indices.size(), tables.vertexTexture);
    return result;
}

} // namespace

Scene readScene(const std::filesystem::path& path, const SceneDirectory& directory, StagedProgress& progress) {
    progress.beginStage(0.25);
    Reader reader(path);
    reader.validateRowCounts();
    reader.reportTo(progress);
    DefectLog defects = reader.header().defects;
    Tables tables = readTables(reader, defects);
    if (tables.vertexData.vertices.empty())
        throw Error("the file has no vertices");

    progress.beginStage(0.6);
    const bool isPointCloud = tables.faces.empty() && !tables.hasSkippedFaces;
    auto [mesh, primitiveTextures] = isPointCloud ? buildPointCloud(tables) : triangulateFaces(tables);
    if (mesh.indices.empty())
        defects.throwNoValidGeometry();
    // Normals are smoothed before the mesh is split, so that the borders between textures have no shading seams.
    completeFrames(mesh, Material(), tables.hasNormals);

    Scene scene;
    defects.appendWarnings(scene.warnings);
    if (isPointCloud && tables.hasGaussianSplats)
        scene.warnings.emplace_back("Gaussian splats are drawn as points: scale, rotation and opacity are ignored");
    const bool unlit = isPointCloud && (!tables.hasNormals || tables.hasGaussianSplats);
    progress.beginStage(0.7);
    addMeshesByTexture(std::move(mesh), primitiveTextures, unlit, reader.header().textureFiles, directory, scene,
                       progress);
    for (uint32_t i = 0; i < scene.meshes.size(); ++i)
        scene.instances.push_back({.mesh = i, .worldFromMesh = glm::translate(dmat4(1), tables.origin)});
    return scene;
}

} // namespace myriad::ply
