// Ray hits, and their encoding in the images that VoxelTracer::cast returns.
#ifndef MYRIAD_VOXEL_HIT_GLSL
#define MYRIAD_VOXEL_HIT_GLSL
#include "types.h"

const float kNoReach = 1e30;

struct VoxelHit {
    float distance; // Negative for a miss, and 0 if the ray starts inside a solid voxel.
    uvec3 voxel;
    uint face; // -X, +X, -Y, +Y, -Z, +Z.
    uint steps;
};

vec3 getFaceNormal(uint face) {
    return vec3(equal(uvec3(face / 2u), uvec3(0, 1, 2))) * (float(face % 2u) * 2.0 - 1.0);
}

// Packs `hit` into a float texel. A float represents 24 bits exactly, which is two coordinates.
vec4 packHit(VoxelHit hit) {
    return vec4(hit.distance, hit.voxel.x | hit.voxel.y << kVoxelCoordinateBits,
                hit.voxel.z | hit.face << kVoxelCoordinateBits, hit.steps);
}

VoxelHit unpackHit(vec4 texel) {
    uvec3 words = uvec3(texel.yzw);
    return VoxelHit(texel.x, uvec3(words.x, words.x >> kVoxelCoordinateBits, words.y) & kVoxelCoordinateMask,
                    words.y >> kVoxelCoordinateBits, words.z);
}

VoxelRay rayThrough(VoxelCamera camera, vec2 pixel) {
    vec4 origin = camera.origin + pixel.x * camera.originPerX + pixel.y * camera.originPerY;
    vec4 direction = camera.direction + pixel.x * camera.directionPerX + pixel.y * camera.directionPerY;
    return VoxelRay(origin.xyz, kNoReach, direction.xyz, 0.0);
}

#endif
