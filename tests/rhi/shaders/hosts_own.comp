#version 450
// For a host's own GL program: a loose uniform, and a block and a sampler with numbers of their own, beside a block
// of ours.
layout(local_size_x = 4) in;

layout(location = 2) uniform uint factor;
layout(location = 3, binding = 5) uniform sampler2D addend;
layout(std430, binding = 0) writeonly buffer Products {
    uint products[];
};
layout(std430) readonly buffer Source {
    uint source[];
};

void main() {
    products[gl_GlobalInvocationID.x] =
        source[gl_GlobalInvocationID.x] * factor + uint(texelFetch(addend, ivec2(0), 0).x);
}
