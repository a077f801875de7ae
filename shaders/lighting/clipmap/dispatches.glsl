// The indirect dispatch arguments, for the kernels that decide which others run.
#ifndef MYRIAD_CLIPMAP_DISPATCHES_GLSL
#define MYRIAD_CLIPMAP_DISPATCHES_GLSL
#include "state.glsl"

layout(std430) writeonly buffer Dispatches {
    DispatchArguments dispatches;
};

// Returns the workgroup counts of a kernel that has one workgroup per brick.
uvec4 getBrickGroups() {
    return uvec4(kGroupRow, (counters.bricks + kGroupRow - 1u) / kGroupRow, 1, 0);
}

#endif
