#version 450
// One pass of a dependency chain. Each word depends on two distant words, a uniform and a texel that the previous pass
// wrote. It also writes the next pass's dispatch size, so any stale read changes the result.
layout(local_size_x = 64) in;

layout(std140) uniform Previous {
    uvec4 previous;
};
layout(std430) writeonly buffer Next {
    uvec4 next; // The workgroup counts of the next pass, and a key.
};
layout(std430) readonly buffer Source {
    uint source[];
};
layout(std430) writeonly buffer Target {
    uint target[];
};
uniform usampler2D previousTexel;
layout(r32ui) writeonly uniform uimage2D nextTexel;

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint count = uint(source.length());
    uint word =
        source[index] * 1664525u + source[count - 1u - index] + previous.w + texelFetch(previousTexel, ivec2(0), 0).x;
    target[index] = word;
    // The last thread to start does this, which leaves a missing barrier the least time.
    if (index == gl_NumWorkGroups.x * gl_WorkGroupSize.x - 1u) {
        next = uvec4(count / gl_WorkGroupSize.x - (word >> 26), 1, 1, word);
        imageStore(nextTexel, ivec2(0), uvec4(word >> 3));
    }
}
