#version 450
// Halves a number that is even, and takes 3n + 1 of one that is odd. How many steps bring it to 1?
layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
    uint first;
};
layout(std430) writeonly buffer Steps {
    uint steps[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= uint(steps.length()))
        return;
    uint count = 0u;
    for (uint n = first + i; n != 1u; n = n % 2u == 0u ? n / 2u : 3u * n + 1u)
        ++count;
    steps[i] = count;
}
