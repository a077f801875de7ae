#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the position of each pixel of a host's depth buffer, and the direction from it to the eye.
#include "lighting/host_depth.glsl"
layout(local_size_x = 4, local_size_y = 4) in;

layout(std430) writeonly buffer Points {
    vec4 points[];
};

void main() {
    VisiblePoint point = visiblePointAt(vec2(gl_LocalInvocationID.xy) + 0.5);
    points[2u * gl_LocalInvocationIndex] = vec4(point.position, 0);
    points[2u * gl_LocalInvocationIndex + 1u] = vec4(point.toEye, 0);
}
