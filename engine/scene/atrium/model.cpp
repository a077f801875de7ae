#include <myriad/scene/atrium/model.h>

namespace myriad::atrium {

void Model::add(Finish finish, const Mesh& part, const mat4& placement) {
    Mesh& mesh = meshes[static_cast<size_t>(finish)];
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (const uint32_t index : part.indices)
        mesh.indices.push_back(first + index);
    for (const Vertex& vertex : part.vertices)
        mesh.vertices.push_back({.position = placement * vec4(vertex.position, 1),
                                 .normal = glm::normalize(mat3(placement) * vertex.normal),
                                 .uv = vertex.uv});
}

void Model::add(const Model& part, const mat4& placement) {
    for (size_t i = 0; i < kFinishCount; ++i)
        add(static_cast<Finish>(i), part.meshes[i], placement);
}

} // namespace myriad::atrium
