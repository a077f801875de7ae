#version 450
// Stores the largest push block, plus a uniform block, at the index in its first word.
layout(local_size_x = 8) in;

layout(push_constant) uniform Push {
    uvec4 pushed[8];
};
layout(std140) uniform Offsets {
    uvec4 offsets[8];
};
layout(std430) writeonly buffer Records {
    uvec4 records[];
};

void main() {
    uint i = gl_LocalInvocationIndex;
    records[pushed[0].x * 8u + i] = pushed[i] + offsets[i];
}
