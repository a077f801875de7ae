#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(constant_id = 1) const uint kExtended = 0u;

layout(location = 0) out vec4 uvs;
layout(location = 1) out vec4 vertexColor;
layout(location = 2) centroid out vec3 smoothNormal;
layout(location = 3) out vec4 smoothTangent;
layout(location = 4) centroid out vec3 coveredOffset;
layout(location = 5) flat out uvec2 primitiveId;

void main() {
    TransformedVertex transformed = transformVertex();
    MeshVertex vertex = loadVertex(transformed.index, kExtended != 0u);
    uvs = vertex.uvs;
    vertexColor = vertex.color;
    smoothNormal = transformNormal(transformed.rows, vertex.normal);
    smoothTangent = transformTangent(transformed.rows, vertex.tangent);
    coveredOffset = transformed.offset;
    primitiveId = transformed.primitiveId;
}
