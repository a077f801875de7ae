#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the velocity of a moved instance, at the pixels whose depth is that of its surface. This also leaves out the
// holes of an alpha mask.
#include "targets.glsl"

uniform sampler2D depthTarget;
layout(location = 0) in vec4 previousClip;
layout(location = 0) out vec2 velocity;

void main() {
    // The path tracer's distance is a mean over the pixel.
    float tolerance = targets.hasDistances != 0u ? 1e-3 * gl_FragCoord.z + fwidth(gl_FragCoord.z)
                                                 : 1e-5 * gl_FragCoord.z + fwidth(gl_FragCoord.z) / 64.0;
    if (abs(texelFetch(depthTarget, ivec2(gl_FragCoord.xy), 0).x - gl_FragCoord.z) > tolerance)
        discard;
    velocity = computeVelocity(gl_FragCoord.xy, previousClip);
}
