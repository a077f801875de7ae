// For a dispatch whose thread counts come from wrapThreads of compute/linear_dispatch.h.
#ifndef MYRIAD_LINEAR_DISPATCH_GLSL
#define MYRIAD_LINEAR_DISPATCH_GLSL
layout(local_size_x = 64) in;

uint getThreadIndex() {
    return gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
}

#endif
