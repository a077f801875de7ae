#ifndef MYRIAD_VOXEL_QUADS_GLSL
#define MYRIAD_VOXEL_QUADS_GLSL
#include "hit.glsl"

layout(std140) uniform QuadPass {
    QuadView view;
};

#endif
