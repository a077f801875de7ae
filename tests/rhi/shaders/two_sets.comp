#version 450
// A host's own block in set 0, and one of ours, which names no set.
layout(local_size_x = 1) in;

layout(std430, set = 0, binding = 3) writeonly buffer Hosts {
    vec3 copy;
};
layout(std140) uniform Ours {
    vec3 value;
};

void main() {
    copy = value;
}
