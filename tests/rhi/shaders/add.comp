#version 450
// Adds a push constant and a specialization constant to each word.
layout(local_size_x = 64) in;

layout(constant_id = 3) const uint kBias = 0u;
layout(push_constant) uniform Push {
    uint addend;
};
layout(std430) readonly buffer Source {
    uint source[];
};
layout(std430) writeonly buffer Result {
    uint result[];
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < uint(result.length()))
        result[i] = source[i] + addend + kBias;
}
