#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(constant_id = 1) const uint kExtended = 0u;

layout(location = 0) out vec4 uvs;
layout(location = 1) out vec4 vertexColor;
layout(location = 5) flat out uvec2 primitiveId;

void main() {
    TransformedVertex transformed = transformVertex();
    MeshVertex vertex = loadVertex(transformed.index, kExtended != 0u);
    uvs = vertex.uvs;
    vertexColor = vertex.color;
    primitiveId = transformed.primitiveId;
}
