#version 450
#extension GL_GOOGLE_include_directive : require
// Reads the world-space position and normal of vertices, as a vertex shader would compute them.
#include "gpu_scene/instances.glsl"
#include "gpu_scene/vertices.glsl"
layout(local_size_x = 64) in;

layout(push_constant) uniform Push {
    InstanceSpace space;
    uint cornerCount;
};
layout(std430) readonly buffer Corners {
    uvec2 corners[]; // An instance, and a vertex of its mesh.
};
layout(std430) writeonly buffer Results {
    vec4 results[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= cornerCount)
        return;
    InstanceTransform transform = loadInstanceTransform(space, corners[index].x);
    MeshVertex vertex = loadVertex(corners[index].y + transform.vertexOffset, false);
    results[2u * index] = vec4(vec4(vertex.position, 1) * transform.rows, 1);
    results[2u * index + 1u] = vec4(transformNormal(mat3(transform.rows), vertex.normal), 0);
}
