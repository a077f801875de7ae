// Ray queries against a TraceScene, for any compute shader. Create the pipeline with TraceScene::constants and bind
// TraceScene::bindings. This file uses one storage buffer, two uniform blocks and four textures.
//
//     Hit hit = closestHit(Ray(origin, kFar, direction, 0u), distance);
//     if (hit.triangle != kNone) {
//         SurfacePoint point = pointOf(hit);
//         bool shadowed = isBlocked(Ray(leaving(point, toSun), kFar, toSun, 0u));
//     }
#ifndef MYRIAD_RAYS_GLSL
#define MYRIAD_RAYS_GLSL
#include "materials.glsl"
#include "traversal.glsl"

// A closest-hit query. On a miss, `distance` is the ray's tMax.
Hit closestHit(Ray ray, out float distance) {
    return traverseBvh(ray, kClosestHitQuery, distance);
}

// An any-hit query.
bool isBlocked(Ray ray) {
    float distance;
    return traverseBvh(ray, kAnyHitQuery, distance).triangle != kNone;
}

#endif
