#ifndef MYRIAD_NORMAL_MAP_GLSL
#define MYRIAD_NORMAL_MAP_GLSL

vec3 normalizeOr(vec3 v, vec3 fallback) {
    return dot(v, v) > 1e-20 ? normalize(v) : fallback;
}

// Returns the tangent-space normal of a normal map's `texel`, with x and y multiplied by `scale`.
vec3 decodeNormalMap(vec4 texel, float scale) {
    return (texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1);
}

vec3 applyNormalMap(vec3 vertexNormal, vec4 vertexTangent, vec3 tangentNormal) {
    vec3 tangent = normalizeOr(vertexTangent.xyz - vertexNormal * dot(vertexNormal, vertexTangent.xyz), vec3(0));
    vec3 bitangent = cross(vertexNormal, tangent) * (vertexTangent.w < 0.0 ? -1.0 : 1.0);
    return normalizeOr(mat3(tangent, bitangent, vertexNormal) * tangentNormal, vertexNormal);
}

#endif
