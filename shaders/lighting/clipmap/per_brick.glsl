// For kernels that have one workgroup per brick.
#ifndef MYRIAD_CLIPMAP_PER_BRICK_GLSL
#define MYRIAD_CLIPMAP_PER_BRICK_GLSL
#include "state.glsl"

// Returns the index of this workgroup's brick in the brick list. The last row of workgroups extends past the list.
uint getGroupBrickIndex() {
    return gl_WorkGroupID.y * kGroupRow + gl_WorkGroupID.x;
}

#endif
