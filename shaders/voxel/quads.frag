#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the intersection of the pixel's ray with this quad.
#include "quads.glsl"

layout(location = 0) flat in uvec4 firstAndFace;
layout(location = 1) flat in uvec3 last;
layout(location = 0) out vec4 texel;

void main() {
    VoxelRay ray = rayThrough(view.camera, gl_FragCoord.xy);
    vec3 normal = getFaceNormal(firstAndFace.w);
    vec3 first = vec3(firstAndFace.xyz);
    float time = max(dot(first + max(normal, 0.0) - ray.origin, normal) / min(dot(ray.direction, normal), -1e-20), 0.0);
    texel =
        packHit(VoxelHit(time, uvec3(clamp(ray.origin + time * ray.direction, first, vec3(last))), firstAndFace.w, 0u));
}
