#version 450
#extension GL_GOOGLE_include_directive : require
#include "lighting/view.glsl"

layout(std140) uniform Camera {
    View camera;
};
layout(push_constant) uniform Push {
    vec3 fogColor;
    float extinctionPerMetre;
};
uniform sampler2D depthTarget;
layout(location = 0) out vec4 color;

void main() {
    // Z is reversed, so the background has a depth of 0.
    float depth = texelFetch(depthTarget, ivec2(gl_FragCoord.xy), 0).x;
    float opacity =
        depth > 0.0 ? 1.0 - exp(-extinctionPerMetre * length(offsetAt(camera, gl_FragCoord.xy, depth))) : 1.0;
    color = vec4(fogColor * opacity, opacity); // Blend::Over takes premultiplied alpha.
}
