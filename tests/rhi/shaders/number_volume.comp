#version 450
// Numbers the texels of a volume in the order that they are stored, from `first`.
layout(local_size_x = 1) in;

layout(push_constant) uniform Push {
    uint first;
};
layout(r32ui) writeonly uniform uimage3D volume;

void main() {
    uvec3 at = gl_WorkGroupID;
    imageStore(volume, ivec3(at), uvec4(first + (at.z * gl_NumWorkGroups.y + at.y) * gl_NumWorkGroups.x + at.x));
}
