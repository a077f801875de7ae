#version 450
// Reverses an array through shared memory, of which it takes 16 bytes an element.
layout(local_size_x = 256) in;

layout(constant_id = 0) const uint kElements = 1u;
shared uvec4 elements[kElements];
layout(std430) writeonly buffer Result {
    uint result[];
};

void main() {
    for (uint i = gl_LocalInvocationIndex; i < kElements; i += gl_WorkGroupSize.x)
        elements[i] = uvec4(i);
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < kElements; i += gl_WorkGroupSize.x)
        result[i] = elements[kElements - 1u - i].w;
}
