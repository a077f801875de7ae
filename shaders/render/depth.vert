#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

#if defined(VISIBILITY)
layout(location = 5) flat out uvec2 primitiveId;
#endif

void main() {
    TransformedVertex transformed = transformVertex();
#if defined(VISIBILITY)
    primitiveId = transformed.primitiveId;
#endif
}
