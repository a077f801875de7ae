// Shadow rays through a ShadowGrid. Its pool of lists holds, in this order:
//
//   for every block of the grid    the address of its record
//   for every triangle             the address of its alpha mask, or 0. A mask is its resolution, then 1 bit per texel
//   records                        the block's mask, then for each occupied voxel its single triangle, list or tree
//   lists                          triangle indices, with kLastTriangle set in the last
//   trees, for very long lists     nodes in preorder: an interval per axis, the subtree's end address, a leaf's list
//
// No function here returns early: NVIDIA's GL compiler would wrap it in a loop, and spill more registers.
#ifndef MYRIAD_SHADOW_RAYS_GLSL
#define MYRIAD_SHADOW_RAYS_GLSL
#include "../lighting/samples/types.h"
#include "../lighting/shadows/lod_tolerance.glsl"
#include "methods/box_grid.glsl"
#include "structures/masks.glsl"

WORD_POOL(shadowLists, 104)
layout(constant_id = 105) const uint kShadowTrees = 0u;

layout(std430) restrict readonly buffer ShadowPlanes {
    vec4 shadowPlanes[];
};
uniform sampler2D shadowWeights; // Two planes per triangle, for the barycentrics of its second and third vertex.

bool isMaskedOut(uint mask, vec2 barycentrics) {
    uint resolution = shadowLists(mask);
    uvec2 texel = min(uvec2(barycentrics * float(resolution)), resolution - 1u);
    uint bit = texel.y * resolution + texel.x;
    return (shadowLists(mask + 1u + bit / 32u) >> bit % 32u & 1u) == 0u;
}

// Tests one triangle whose plane `ray` crosses. The return value is as for findGridOccluder.
uint intersectTriangle(uint triangle, VoxelRay ray) {
    vec4 plane = shadowPlanes[triangle];
    vec4 point = vec4(ray.origin - dot(plane, vec4(ray.origin, 1)) / dot(plane.xyz, ray.direction) * ray.direction, 1);
    ivec2 texel = ivec2(triangle % kTrianglesPerRow * 2u, triangle / kTrianglesPerRow);
    vec2 barycentrics =
        point * mat2x4(texelFetch(shadowWeights, texel, 0), texelFetch(shadowWeights, texel + ivec2(1, 0), 0));
    bool isInside = all(bvec3(barycentrics.x >= 0.0, barycentrics.y >= 0.0, barycentrics.x + barycentrics.y <= 1.0));
    plane *= inversesqrt(dot(plane.xyz, plane.xyz));
    if (isAboveLodSurface(plane.xyz, -dot(plane, vec4(ray.origin, 1)), ray.origin, shadowEye))
        isInside = false;
    uint mask = isInside ? shadowLists(getDenseCellIndex(voxelGrid.lastVoxel, 2u) + 1u + triangle) : 0u;
    uint occluder = isInside ? triangle : kNoOccluder;
    if (mask != 0u)
        occluder = isMaskedOut(mask, barycentrics) ? kNoOccluder : kUnknownOccluder;
    return occluder;
}

uint findTriangleList(uvec3 voxel) {
    uint record = shadowLists(getDenseCellIndex(voxel, 2u));
    uint rank = countBitsBelow(uvec2(shadowLists(record), shadowLists(record + 1u)), getCellBit(voxel));
    return shadowLists(record + 2u + rank);
}

// Advances `last` to `entry`, unless the list has ended. Returns 1 if it advanced and that plane separates `endpoints`.
uint testNextPlane(inout uint last, uint entry, mat2x4 endpoints) {
    bool isInList = last < kLastTriangle;
    last = isInList ? entry : last;
    vec2 signedDistances = shadowPlanes[last & ~kLastTriangle] * endpoints;
    return uint(isInList) * uint(signedDistances.x * signedDistances.y < 0.0);
}

// `endpoints` bound the ray's segment in the list's voxel. Few planes separate them, as most belong to the surface at
// the ray's origin. Four are tested per iteration, so that their load latencies overlap.
uint intersectList(uint list, mat2x4 endpoints, VoxelRay ray) {
    uint occluder = kNoOccluder;
    for (uint last = 0u; last < kLastTriangle && occluder == kNoOccluder; list += 4u) {
        uvec4 entries = uvec4(list);
        if (list < kLastTriangle)
            entries = uvec4(shadowLists(list), shadowLists(list + 1u), shadowLists(list + 2u), shadowLists(list + 3u));
        uint crossedMask = testNextPlane(last, entries.x, endpoints);
        crossedMask |= testNextPlane(last, entries.y, endpoints) << 1;
        crossedMask |= testNextPlane(last, entries.z, endpoints) << 2;
        crossedMask |= testNextPlane(last, entries.w, endpoints) << 3;
        for (; crossedMask != 0u && occluder == kNoOccluder; crossedMask &= crossedMask - 1u) {
            // Picks the entry of the lowest set bit.
            uvec2 pair = (crossedMask & 3u) != 0u ? entries.xy : entries.zw;
            occluder =
                intersectTriangle(((crossedMask & -crossedMask & 5u) != 0u ? pair.x : pair.y) & ~kLastTriangle, ray);
        }
    }
    return occluder;
}

uint intersectTree(uint root, TraversalState state, vec3 corner, mat2x4 endpoints, VoxelRay ray) {
    vec3 inverseDirection = state.inverseDirection * (1.0 - 2.0 * vec3(maskMirroredAxes(state, uvec3(1))));
    uint occluder = kNoOccluder;
    for (uint node = root, end = shadowLists(root + 3u); node < end && occluder == kNoOccluder;) {
        uvec3 intervals = uvec3(shadowLists(node), shadowLists(node + 1u), shadowLists(node + 2u));
        vec3 low = (corner - ray.origin + vec3(intervals & 0xFFFFu) / 65535.0) * inverseDirection;
        vec3 high = (corner - ray.origin + vec3(intervals >> 16) / 65535.0) * inverseDirection;
        bool hitsBox = max(getMaxTime(min(low, high)), 0.0) <= min(getMinTime(max(low, high)), ray.reach);
        uint list = shadowLists(node + 4u);
        if (hitsBox && list != 0u)
            occluder = intersectList(list, endpoints, ray);
        node = hitsBox ? node + kTreeNodeWords : shadowLists(node + 3u);
    }
    return occluder;
}

// An any-hit query. Returns the index of an opaque triangle that the ray hits within `ray.reach`, or kUnknownOccluder
// if it hits an alpha-tested one, or kNoOccluder.
uint findGridOccluder(VoxelRay ray) {
    const float kOverlap = 0.01; // Consecutive segments overlap, so that no intersection is missed.
    TraversalState state;
    // In llvmpipe, helper invocations read zeros and would loop forever. A valid chunk word is never zero.
    bool isTraversing = beginTraversal(ray, state) && ray.reach > 0.0 &&
                        voxelCells(getDenseCellIndex(getCurrentVoxel(state), 4u)) != 0u;
    uint occluder = kNoOccluder;
    while (isTraversing && occluder == kNoOccluder && findVoxel(state)) {
        uvec3 voxel = getCurrentVoxel(state);
        uint list = findTriangleList(voxel);
        vec3 segmentStart = ray.origin + max(state.entry + state.time - kOverlap, 0.0) * ray.direction;
        isTraversing = skipCube(state, 1u);
        vec3 segmentEnd = ray.origin + min(state.entry + state.time + kOverlap, ray.reach) * ray.direction;
        mat2x4 endpoints = mat2x4(vec4(segmentStart, 1), vec4(segmentEnd, 1));
        occluder = kShadowTrees != 0u && (list & kTreeFlag) != 0u
                       ? intersectTree(list - kTreeFlag, state, vec3(voxel), endpoints, ray)
                       : intersectList(list, endpoints, ray);
    }
    return occluder;
}

#endif
