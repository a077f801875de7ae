#version 450
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(location = 0) centroid out vec3 coveredOffset;

void main() {
    coveredOffset = transformVertex().offset;
}
