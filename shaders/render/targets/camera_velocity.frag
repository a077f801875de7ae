#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the velocity that the camera's motion gives to static surfaces and the background.
#include "targets.glsl"

uniform sampler2D depthTarget;
layout(location = 0) out vec2 velocity;

void main() {
    float depth = texelFetch(depthTarget, ivec2(gl_FragCoord.xy), 0).x;
    // The offset stays homogeneous, since the background can be at infinity.
    vec4 offset = targets.view.offsetFromPixel * vec4(gl_FragCoord.xy, depth, 1);
    velocity = computeVelocity(gl_FragCoord.xy, targets.previousClipFromOffset * offset);
}
