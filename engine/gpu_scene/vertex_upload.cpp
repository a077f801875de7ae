// gpu_scene/vertices.glsl describes the layout of a vertex.
#include <myriad/gpu_scene/vertex_upload.h>

#include <myriad/gpu_scene/packing.h>
#include <myriad/shaders/gpu_scene/types.h>

#include <tbb/parallel_for.h>

#include <algorithm>

namespace myriad {
namespace {

uvec4 packExtras(const Mesh& mesh, size_t vertex) {
    const vec4 color = mesh.colors.empty() ? vec4(1) : mesh.colors[vertex];
    return {glm::floatBitsToUint(mesh.secondUvs.empty() ? vec2(0) : mesh.secondUvs[vertex]),
            glm::packUnorm2x16({color.r, color.g}), glm::packUnorm2x16({color.b, color.a})};
}

/// The extras of a mesh follow its vertices, and are padded to the alignment of a vertex.
size_t countEntries(const Mesh& mesh) {
    const size_t count = mesh.vertices.size();
    return gpu::kVertexEntries * (count + (hasVertexExtras(mesh) ? divideRoundingUp(count, gpu::kVertexEntries) : 0));
}

/// Fills `entries`, which will be uploaded to `address`.
void packVertices(const Mesh& mesh, size_t address, std::span<uvec4> entries) {
    const size_t firstExtras = gpu::kVertexEntries * mesh.vertices.size();
    tbb::parallel_for(size_t{0}, mesh.vertices.size(), [&](size_t i) {
        const Vertex& vertex = mesh.vertices[i];
        uint32_t flags = (vertex.normal != vec3(0) ? gpu::kVertexHasNormal : 0) |
                         (vec3(vertex.tangent) != vec3(0) ? gpu::kVertexHasTangent : 0) |
                         (vertex.tangent.w < 0 ? gpu::kVertexIsLeftHanded : 0);
        if (hasVertexExtras(mesh)) {
            entries[firstExtras + i] = packExtras(mesh, i);
            flags |= static_cast<uint32_t>(address + firstExtras + i) << gpu::kVertexFlagBits;
        }
        packVertex(vertex, flags, &entries[gpu::kVertexEntries * i]);
    });
}

} // namespace

std::vector<MeshGeometry> uploadVertices(DataPool& data, std::span<const Mesh> meshes) {
    size_t entryCount = 0;
    for (const Mesh& mesh : meshes)
        entryCount += countEntries(mesh);
    const auto storage = std::make_shared<DataPool::Allocation>(data.allocate(entryCount));
    const size_t firstEntry = (*storage)->first;

    std::vector<MeshGeometry> geometries;
    std::vector<uvec4> entries(entryCount);
    for (size_t offset = 0; const Mesh& mesh : meshes) {
        geometries.push_back({static_cast<uint32_t>((firstEntry + offset) / gpu::kVertexEntries), storage});
        packVertices(mesh, firstEntry + offset, std::span(entries).subspan(offset));
        offset += countEntries(mesh);
    }
    data.write(firstEntry, entries);
    return geometries;
}

} // namespace myriad
