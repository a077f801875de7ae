#version 450
// Counts the invocations, and records their extent on each axis.
layout(local_size_x = 4, local_size_y = 2, local_size_z = 3) in;

layout(std430) buffer Counts {
    uint extent[3];
    uint invocations;
};

void main() {
    for (int axis = 0; axis < 3; ++axis)
        atomicMax(extent[axis], gl_GlobalInvocationID[axis] + 1u);
    atomicAdd(invocations, 1u);
}
