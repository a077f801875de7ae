#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting/view.glsl"

layout(std140) uniform Camera {
    View camera;
};
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec3 meshColor;
layout(location = 0) out vec3 smoothNormal;
layout(location = 1) out vec3 albedo;

// Both passes must get the same depth.
invariant gl_Position;

void main() {
    gl_Position = camera.clipFromOffset * vec4(position - camera.eye, 1);
    smoothNormal = meshNormal;
    albedo = meshColor;
}
