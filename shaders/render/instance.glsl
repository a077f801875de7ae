// The start of every vertex shader that draws a GpuScene.
#ifndef MYRIAD_INSTANCE_GLSL
#define MYRIAD_INSTANCE_GLSL
#include "frame.glsl"
#include "geometry/drawn_vertex.glsl"

// The depth pass and the later passes must compute the same depth.
invariant gl_Position;

struct TransformedVertex {
    uvec2 primitiveId; // The instance and the corner. At a provoking vertex, they identify the primitive.
    uint index;        // For loadVertex.
    mat3 rows;         // Of the instance's transform.
    vec3 offset;       // From the eye.
};

// Also sets gl_Position.
TransformedVertex transformVertex() {
    DrawnVertex drawn = findDrawnVertex();
    InstanceTransform transform = loadInstanceTransform(frame.space, drawn.instance);
    uint index = drawn.restVertex + transform.vertexOffset;
    vec3 offset = vec4(loadVertexPosition(index), 1) * transform.rows;
    gl_Position = frame.view.clipFromOffset * vec4(offset, 1);
    gl_PointSize = 1.0;
    return TransformedVertex(uvec2(drawn.instance, drawn.corner), index, mat3(transform.rows), offset);
}

#endif
