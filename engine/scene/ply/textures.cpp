#include <myriad/scene/ply/textures.h>

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>
#include <myriad/scene/bare_mesh.h>
#include <myriad/scene/file_lookup.h>
#include <myriad/scene/map_images.h>
#include <myriad/scene/ply/tables.h>
#include <myriad/scene/vertex_arrays.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <utility>
#include <vector>

namespace myriad::ply {
namespace {

/// Returns the primitives of `mesh` that `indices` lists, with only the vertices that they use.
Mesh extractSubmesh(const Mesh& mesh, const std::vector<uint32_t>& indices) {
    Groups uniqueIndices(indices);
    Mesh submesh{.indices = std::move(uniqueIndices.groupIndices), .topology = mesh.topology};
    for (const uint32_t corner : uniqueIndices.firstKeys) {
        submesh.vertices.push_back(mesh.vertices[indices[corner]]);
        if (!mesh.colors.empty())
            submesh.colors.push_back(mesh.colors[indices[corner]]);
    }
    return submesh;
}

std::map<uint32_t, Mesh> splitByTexture(Mesh mesh, std::span<const uint32_t> primitiveTextures) {
    std::map<uint32_t, Mesh> submeshes;
    if (std::ranges::adjacent_find(primitiveTextures, std::not_equal_to()) == primitiveTextures.end()) {
        submeshes[primitiveTextures.front()] = std::move(mesh);
        return submeshes;
    }
    const size_t cornersPerPrimitive = mesh.indices.size() / primitiveTextures.size();
    std::map<uint32_t, std::vector<uint32_t>> indicesByTexture;
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner)
        indicesByTexture[primitiveTextures[corner / cornersPerPrimitive]].push_back(mesh.indices[corner]);
    for (const auto& [texture, indices] : indicesByTexture)
        submeshes[texture] = extractSubmesh(mesh, indices);
    return submeshes;
}

void loadTextures(std::span<const std::string> textureFiles, const SceneDirectory& directory, Scene& scene,
                  StagedProgress& progress) {
    const auto bindDecoder = [&](auto decode) {
        return [&, decode](uint32_t texture) {
            const std::filesystem::path path = findFile(directory, directory.path(), textureFiles[texture]);
            return decode(readFile(directory.resolveAllowed(path)), path.string());
        };
    };
    loadMapImages(scene, progress,
                  {.measure = bindDecoder(measureImage),
                   .load = bindDecoder(decodeImage),
                   .name = [](uint32_t texture) { return fmt::format("texture {}", texture); }});
}

} // namespace

void addMeshesByTexture(Mesh mesh, std::span<const uint32_t> primitiveTextures, bool unlit,
                        std::span<const std::string> textureFiles, const SceneDirectory& directory, Scene& scene,
                        StagedProgress& progress) {
    for (auto& [texture, submesh] : splitByTexture(std::move(mesh), primitiveTextures)) {
        submesh.material = static_cast<uint32_t>(scene.materials.size());
        Material& material = scene.materials.emplace_back(makeDefaultMaterial(!submesh.colors.empty(), unlit));
        if (texture != kNoTexture)
            material.baseColorMap = Map{.image = texture};
        scene.meshes.push_back(std::move(submesh));
    }
    loadTextures(textureFiles, directory, scene, progress);
    for (Mesh& submesh : scene.meshes) {
        // Scanners store the same albedo in both, so multiplying them would square it.
        if (Material& material = scene.materials[submesh.material]; material.baseColorMap) {
            material.baseColor = vec4(1);
            submesh.colors = std::vector<vec4>();
        }
    }
}

} // namespace myriad::ply
