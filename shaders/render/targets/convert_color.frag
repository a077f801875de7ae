#version 450
#extension GL_GOOGLE_include_directive : require
// Copies an image of full floats to a color target of half floats.
#include "../types.h"

uniform sampler2D source;
layout(location = 0) out vec4 color;

void main() {
    color = min(texelFetch(source, ivec2(gl_FragCoord.xy), 0), kMaxHalf);
}
