#version 450
#extension GL_GOOGLE_include_directive : require
#include "../lighting/view.glsl"
#include "environment.glsl"

layout(push_constant) uniform Push {
    float backdrop;
};
layout(location = 0) out vec4 color;

void main() {
    color = vec4(
        applyExposure(backdrop * sampleEnvironment(
                                     -getDirectionToEye(frame.view, offsetAt(frame.view, gl_FragCoord.xy, 1.0)), 0.0)),
        0);
}
