#pragma once

#include <myriad/scene/scene.h>

#include <algorithm>

// Packs the entries that the includes of shaders/gpu_scene describe.
namespace myriad {

inline uvec4 packRow(const vec3& vector, uint32_t word) {
    return {glm::floatBitsToUint(vector), word};
}

inline uvec4 packRow(const vec3& vector, float scalar) {
    return glm::floatBitsToUint(vec4(vector, scalar));
}

/// The inverse of unpackDirection in lighting/light.glsl.
inline uint32_t packOctahedral(const vec3& direction) {
    const vec3 p = direction / std::max(glm::dot(glm::abs(direction), vec3(1)), 1e-30F);
    const vec2 signs(p.x >= 0 ? 1 : -1, p.y >= 0 ? 1 : -1);
    return glm::packSnorm2x16(p.z >= 0 ? vec2(p) : (1.0F - glm::abs(vec2(p.y, p.x))) * signs);
}

/// Writes the two entries of `vertex`.
inline void packVertex(const Vertex& vertex, uint32_t flags, uvec4* entries) {
    entries[0] = packRow(vertex.position, packOctahedral(vertex.normal));
    entries[1] = {glm::floatBitsToUint(vertex.uv), packOctahedral(vertex.tangent), flags};
}

/// Returns `value` rounded to floats, and what that leaves over.
inline std::array<vec3, 2> splitDoubles(const dvec3& value) {
    const vec3 rounded = value;
    return {rounded, value - dvec3(rounded)};
}

/// Returns the first four entries of an instance.
inline std::array<uvec4, 4> packTransform(const dmat4& worldFromMesh, uint32_t vertexOffset) {
    const mat4 rows = glm::transpose(worldFromMesh);
    return {glm::floatBitsToUint(rows[0]), glm::floatBitsToUint(rows[1]), glm::floatBitsToUint(rows[2]),
            packRow(splitDoubles(worldFromMesh[3])[1], vertexOffset)};
}

} // namespace myriad
