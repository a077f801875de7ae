#version 450
layout(local_size_x = 64) in;

layout(std430) readonly buffer Source {
    uvec4 source[];
};
layout(std430) writeonly buffer Target {
    uvec4 target[];
};

void main() {
    if (gl_GlobalInvocationID.x < uint(target.length()))
        target[gl_GlobalInvocationID.x] = source[gl_GlobalInvocationID.x];
}
