#ifndef MYRIAD_VIEW_GLSL
#define MYRIAD_VIEW_GLSL
#include "view_types.h"

// Unprojects `pixel` at `depth` to a position relative to the eye.
vec3 offsetAt(View view, vec2 pixel, float depth) {
    vec4 offset = view.offsetFromPixel * vec4(pixel, depth, 1);
    return offset.xyz / offset.w;
}

vec3 getDirectionToEye(View view, vec3 offset) {
    return view.perspective != 0.0 ? -normalize(offset) : view.backward;
}

#endif
