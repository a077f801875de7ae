#version 450
// Copies one level of a volume into a buffer, a texel a workgroup.
layout(local_size_x = 1) in;

layout(push_constant) uniform Push {
    int level;
};
uniform usampler3D volume;
layout(std430) writeonly buffer Result {
    uint result[];
};

void main() {
    uvec3 at = gl_WorkGroupID;
    result[(at.z * gl_NumWorkGroups.y + at.y) * gl_NumWorkGroups.x + at.x] = texelFetch(volume, ivec3(at), level).r;
}
