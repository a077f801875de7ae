#ifndef MYRIAD_VOXEL_SPACE_GLSL
#define MYRIAD_VOXEL_SPACE_GLSL
#include "../frame.glsl"

// Converts `position` from light space to voxel coordinates.
vec3 convertToVoxelSpace(vec3 position) {
    return position * frame.raySpace.unitsPerMetre + frame.raySpace.poolOrigin;
}

#endif
