#include <myriad/gpu_scene/validation.h>

#include <myriad/scene/limits.h>
#include <myriad/shaders/lighting/light_types.h>

#include <algorithm>
#include <ranges>

namespace myriad {
namespace {

void validateBindData(const Mesh& mesh) {
    if (mesh.bindVertices.size() != mesh.vertices.size())
        throw Error("a mesh of {} vertices has {} bind vertices", mesh.vertices.size(), mesh.bindVertices.size());
    for (const BindVertex& vertex : mesh.bindVertices)
        if (size_t{vertex.firstInfluence} + vertex.influenceCount > mesh.influences.size() ||
            size_t{vertex.firstOffset} + vertex.offsetCount > mesh.morphOffsets.size())
            throw Error("a bind vertex reaches past the mesh's influences or morph offsets");
    for (const JointInfluence& influence : mesh.influences)
        requireAtMost(kMaxJsonValues, influence.joint, "joints");
    for (const MorphOffset& offset : mesh.morphOffsets)
        requireAtMost(kMaxPrimitives, offset.target, "morph targets");
    if (mesh.hasFlatNormals && (mesh.topology != Mesh::Topology::Triangles || mesh.vertices.size() % 3 != 0 ||
                                !std::ranges::equal(mesh.indices, std::views::iota(size_t{0}, mesh.vertices.size()))))
        throw Error("a mesh with flat normals needs three vertices of its own for each triangle, in order");
}

} // namespace

void validateImage(const ByteImage& image) {
    if (image.pixels.empty() || image.pixels.size() != size_t{image.size.x} * image.size.y)
        throw Error("an image of {}x{} cannot have {} pixels", image.size.x, image.size.y, image.pixels.size());
}

void validateMaterial(const Material& material, size_t imageCount) {
    for (const auto slot : kMaterialMaps)
        if (const std::optional<Map>& map = material.*slot)
            requireIndex(map->image, imageCount, "image");
}

void validateMesh(const Mesh& mesh, size_t materialCount) {
    requireIndex(mesh.material, materialCount, "material");
    if (!mesh.indices.empty())
        requireIndex(std::ranges::max(mesh.indices), mesh.vertices.size(), "vertex");
    for (const size_t count : {mesh.colors.size(), mesh.secondUvs.size()})
        if (count != 0 && count != mesh.vertices.size())
            throw Error("a mesh of {} vertices has {} colors or second UVs", mesh.vertices.size(), count);
    const auto isFinite = [](const Vertex& vertex) {
        return std::isfinite(glm::dot(dvec3(vertex.position), dvec3(1)));
    };
    if (!std::ranges::all_of(mesh.vertices, isFinite))
        throw Error("a mesh has a position that is NaN or infinite");
    if (!mesh.bindVertices.empty())
        validateBindData(mesh);
}

void validateTransform(const dmat4& transform) {
    if (!std::isfinite(glm::dot(transform[0] + transform[1] + transform[2] + transform[3], dvec4(1))))
        throw Error("a transform has a value that is NaN or infinite");
    const dvec4 lastRow(transform[0].w, transform[1].w, transform[2].w, transform[3].w);
    if (glm::dot(glm::abs(lastRow - dvec4(0, 0, 0, 1)), dvec4(1)) > 1e-4)
        throw Error("a transform is not affine: its last row must be (0, 0, 0, 1)");
}

void validateDirectionalLights(std::span<const DirectionalLight> lights) {
    requireAtMost(gpu::kMaxDirectionalLights, lights.size(), "directional lights");
    for (const DirectionalLight& light : lights)
        if (!std::isnormal(glm::length(light.direction)) || !std::isfinite(glm::dot(light.illuminance, vec3(1))))
            throw Error("a directional light needs a nonzero direction and finite values");
}

void validateScene(const Scene& scene) {
    for (const Material& material : scene.materials) {
        validateMaterial(material, scene.images.size());
        for (const auto slot : kMaterialMaps)
            if (const std::optional<Map>& map = material.*slot)
                validateImage(scene.images[map->image]);
    }
    for (const Mesh& mesh : scene.meshes)
        validateMesh(mesh, scene.materials.size());
}

} // namespace myriad
