// The vertices of a GpuScene, in mesh space. Vertex shaders and ray kernels both read them here. A vertex is two
// entries:
//
//   position, octahedral normal
//   UV, octahedral tangent, the address of its extras above kVertexFlagBits flags
//
// The extras are one entry: the second UV and a 4 x unorm16 color. An address of 0 means that the vertex has none.
#ifndef MYRIAD_VERTICES_GLSL
#define MYRIAD_VERTICES_GLSL
#include "../lighting/light.glsl"
#include "scene_data.glsl"

struct MeshVertex {
    vec3 position;
    vec3 normal;  // A unit vector, or zero.
    vec4 tangent; // The same, and the sign of the bitangent.
    vec4 uvs;     // Both sets.
    vec4 color;
};

// `hasExtras` should be constant, so that scenes without extras skip their fetch. Unused fields cost nothing.
MeshVertex loadVertex(uint index, bool hasExtras) {
    ivec2 texel = getEntryTexel(kVertexEntries * index);
    uvec4 first = texelFetch(sceneData, texel, 0);
    uvec4 second = texelFetchOffset(sceneData, texel, 0, ivec2(1, 0));
    uint flags = second.w;
    MeshVertex vertex =
        MeshVertex(uintBitsToFloat(first.xyz), unpackDirection(first.w) * float((flags & kVertexHasNormal) != 0u),
                   vec4(unpackDirection(second.z) * float((flags & kVertexHasTangent) != 0u),
                        (flags & kVertexIsLeftHanded) != 0u ? -1.0 : 1.0),
                   vec4(uintBitsToFloat(second.xy), 0, 0), vec4(1));
    if (hasExtras && flags >> kVertexFlagBits != 0u) {
        uvec4 extras = loadEntry(sceneData, flags >> kVertexFlagBits);
        vertex.uvs.zw = uintBitsToFloat(extras.xy);
        vertex.color = vec4(unpackUnorm2x16(extras.z), unpackUnorm2x16(extras.w));
    }
    return vertex;
}

vec3 loadVertexPosition(uint index) {
    return loadFloats(sceneData, kVertexEntries * index).xyz;
}

#endif
