#version 450
#extension GL_GOOGLE_include_directive : require
// Forward+ shading from the baseline's lists.
#include "frustum_lights.glsl"
#include "render/forward.glsl"

uvec2 getCurrentPixel() {
    return uvec2(gl_FragCoord.xy);
}
