#version 450
#extension GL_GOOGLE_include_directive : require
// Expands an 8-byte quad of a greedy mesh into its four vertices.
#include "quads.glsl"

layout(location = 0) in vec4 packedQuad;
layout(location = 0) flat out uvec4 firstAndFace;
layout(location = 1) flat out uvec3 last;

void main() {
    uvec4 words = uvec4(packedQuad * 65535.0 + 0.5);
    uint face = words.x >> kVoxelCoordinateBits;
    vec3 normal = getFaceNormal(face);
    vec3 across = abs(normal.zxy);
    vec3 along = abs(normal.yzx);
    vec2 size = vec2(words.w & 0xFFu, words.w >> 8);
    firstAndFace = uvec4(words.xyz & kVoxelCoordinateMask, face);
    last = firstAndFace.xyz + uvec3(across * (size.x - 1.0) + along * (size.y - 1.0));

    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    corner = face % 2u == 1u ? corner : corner.yx;
    vec3 offset =
        vec3(firstAndFace.xyz) + max(normal, 0.0) + across * corner.x * size.x + along * corner.y * size.y - view.eye;
    // Rounding would open cracks at T-junctions, so the quads overlap slightly.
    float overlap = (view.clipFromOffset * vec4(offset, 1)).w * view.overlapPerDepth;
    offset += (across * (corner.x - 0.5) + along * (corner.y - 0.5)) * abs(overlap);
    gl_Position = view.clipFromOffset * vec4(offset, 1);
}
