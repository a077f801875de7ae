// Shadow rays from surfaces, for a shader that is built once for each kind of occluder: BVH_SHADOWS for a SceneBvh,
// SCENE_SHADOWS for a ShadowGrid, or a voxel traversal method. Each kind defines findOccluder, an any-hit query in its
// RaySpace. That returns kNoOccluder, a number that identifies the opaque triangle that it hit, or kUnknownOccluder.
#ifndef MYRIAD_SHADOWS_OCCLUSION_GLSL
#define MYRIAD_SHADOWS_OCCLUSION_GLSL
#include "../samples/surface_sample.glsl"
#include "../samples/types.h"
#include "../view.glsl"
#include "lod_tolerance.glsl"

#if defined(BVH_SHADOWS)
#include "../../trace/traversal.glsl"

uint findOccluder(vec3 origin, vec3 direction, float maxDistance) {
#if defined(FRAGMENT_SHADOW_RAYS)
    // A helper invocation's loads and stores are not reliable on every driver, so its traversal might never end.
    if (gl_HelperInvocation)
        return kNoOccluder;
#endif
    float distance;
    Hit hit = traverseBvh(Ray(origin, maxDistance, direction, 0u), kShadowQuery, distance);
    uint occluder =
        hit.instance == kNone ? kUnknownOccluder : (hit.triangle + hit.instance * 0x9E3779B1u) & 0x7FFFFFFFu;
    return hit.triangle == kNone ? kNoOccluder : occluder;
}

// Returns a bound on the lengths whose rounding errors affect a ray that starts at `origin`.
float getRoundingScale(vec3 origin) {
    return length(origin) + bvh.maxInstanceSize;
}

#elif defined(SCENE_SHADOWS)
#include "../../voxel/shadow_rays.glsl"

uint findOccluder(vec3 origin, vec3 direction, float maxDistance) {
    return findGridOccluder(VoxelRay(origin, maxDistance, direction, 0.0));
}

float getRoundingScale(vec3 origin) {
    return length(voxelGrid.size);
}

#else
#define VOXEL_OCCLUDERS
#include "../../voxel/face_offset.glsl"
#include "../../voxel/traversal.glsl"

uint findOccluder(vec3 origin, vec3 direction, float maxDistance) {
    return anyVoxel(VoxelRay(origin, maxDistance, direction, 0.0)) ? kUnknownOccluder : kNoOccluder;
}
#endif

vec3 transformToRaySpace(RaySpace space, vec3 position) {
    return position * space.unitsPerMetre + space.poolOrigin;
}

// Returns the origin, in `space`, of shadow rays that leave `point`, and in w how much shorter those rays must be.
// `pixelMetres` is the width of a pixel of `view` at a distance of one metre.
//
// A position from the rasterizer is off its triangle by a small part of a pixel, and a plane by a few roundings. So the
// ray starts nearer to the eye, where nothing can be in the way, by enough to be that much above the surface. The
// normal matters only at grazing angles, so a pass that has none gets the same origin as one that has.
vec4 offsetRayOrigin(RaySpace space, View view, float pixelMetres, SurfaceSample point) {
    vec3 origin = transformToRaySpace(space, point.position);
#if defined(VOXEL_OCCLUDERS)
    return vec4(offsetFromFace(origin, point.normal), 0);
#else
    vec3 offset = point.position - view.eye;
    float pixel = pixelMetres * (view.perspective != 0.0 ? length(offset) : 1.0);
    float bias = max(pixel / 32.0, length(offset) * 1e-5) * space.unitsPerMetre + getRoundingScale(origin) * 4e-6;
    vec3 toEye = getDirectionToEye(view, offset);
    bias *= point.normal == vec3(0) ? 2.0 : 0.5 / clamp(dot(point.normal, toEye), 1.0 / 32.0, 0.25);
    return vec4(origin + toEye * bias, bias);
#endif
}

// `origin` is from offsetRayOrigin, with the same `view` and `pixelMetres`. `toLight` is a unit vector, and `distance`
// is in metres. A negative one hits nothing.
uint traceShadowRay(RaySpace space, View view, float pixelMetres, vec4 origin, vec3 toLight, float distance) {
    shadowEye = view.perspective != 0.0 ? vec4(transformToRaySpace(space, view.eye), 1)
                                        : vec4(view.backward * space.unitsPerMetre, 0);
    shadowPixelMetres = pixelMetres;
    return findOccluder(origin.xyz, toLight, distance * space.unitsPerMetre - origin.w);
}

#endif
