// The meshlets of a GpuScene. A meshlet is six entries:
//
//   the centre of its box, and the index of its first corner
//   the box's half size, and the error of its simplification
//   its normal cone
//   the sphere of its simplification
//   the sphere of its parent
//   the error of its parent
//
// A corner is half an entry: a vertex index, and a word that describes a primitive. Corner i of a meshlet is the first
// vertex of its primitive i. So the flat output of a draw's provoking vertex identifies the primitive, which
// OpenGL ES 3.1 has no gl_PrimitiveID for. The vertices that are first in no primitive follow those corners.
#ifndef MYRIAD_MESHLETS_GLSL
#define MYRIAD_MESHLETS_GLSL
#include "scene_data.glsl"

uvec2 loadCorner(uint corner) {
    uvec4 pair = loadEntry(sceneData, corner / 2u);
    return corner % 2u == 0u ? pair.xy : pair.zw;
}

struct Primitive {
    uvec3 corners;    // For each vertex, the first corner of the meshlet that has it.
    uint cornerCount; // 3, 2 or 1. The last corner repeats to fill `corners`.
};

Primitive loadPrimitive(uint corner) {
    uint word = loadCorner(corner).y;
    uvec3 offsets = uvec3(word) >> uvec3(0, 1, 2) * kCornerOffsetBits & (1u << kCornerOffsetBits) - 1u;
    return Primitive(corner + offsets - kCornerOffsetBias, word >> 3u * kCornerOffsetBits);
}

#endif
