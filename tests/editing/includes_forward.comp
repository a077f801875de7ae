#version 450
#extension GL_GOOGLE_include_directive : require
// Every public include in one shader. A clash of names, guards or constant IDs fails the build.
// clang-format off
layout(local_size_x = 64) in;
#include "lighting/light_store.glsl"
#include "lighting/view.glsl"
#include "lighting/host_depth.glsl"
#include "lighting/clipmap/lookup.glsl"
#include "lighting/clipmap/shade.glsl"
#include "lighting/sampler/sample.glsl"
#include "voxel/methods/box_grid.glsl"
#include "voxel/materials.glsl"
#include "trace/rays.glsl"

layout(std430) writeonly buffer Results {
    vec4 results[];
};

// Lights a ray's hit with a sampled light and its shadow ray.
void main() {
    float distance;
    Hit hit = closestHit(Ray(vec3(0, 1, 0), kFar, vec3(0, -1, 0), 0u), distance);
    SurfacePoint point = pointOf(hit);
    uint seed = 1u;
    LightSample light = sampleLights(point.position, point.faceNormal, seed);
    bool isShadowed = isBlocked(Ray(leaving(point, light.toLight), light.distance, light.toLight, 0u));
    results[0] = vec4(isShadowed ? vec3(0) : light.illuminance, distance);
}
