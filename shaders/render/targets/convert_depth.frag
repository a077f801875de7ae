#version 450
#extension GL_GOOGLE_include_directive : require
// Writes a depth target from the depths or hit distances of a renderer that traces its primary rays.
#include "../../lighting/view.glsl"
#include "targets.glsl"

uniform sampler2D source;

float convertDistance(float distance) {
    vec3 onRay = offsetAt(targets.view, gl_FragCoord.xy, 0.5);
    vec3 offset = targets.view.perspective != 0.0 ? normalize(onRay) * distance
                                                  : onRay - targets.view.backward * (distance - targets.cameraToEye);
    vec4 clip = targets.view.clipFromOffset * vec4(offset, 1);
    return distance > 0.0 ? clamp(clip.z / clip.w, 0.0, 1.0) : 0.0;
}

void main() {
    vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    gl_FragDepth = targets.hasDistances != 0u ? convertDistance(texel.w) : texel.x;
}
