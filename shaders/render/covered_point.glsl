#ifndef MYRIAD_COVERED_POINT_GLSL
#define MYRIAD_COVERED_POINT_GLSL
#include "../lighting/view.glsl"
#include "frame.glsl"

// Returns the point of this fragment's triangle that lies in the direction of the centroid-interpolated `offset`. At a
// multisampled edge llvmpipe interpolates with the pixel centre's perspective, which puts `offset` off the triangle by
// enough for the triangle to shadow it. This takes derivatives, so call it in uniform control flow.
vec3 projectOntoTriangle(vec3 offset) {
    vec4 clip = frame.view.clipFromOffset * vec4(offset, 1);
    vec2 pixel = (clip.xy / clip.w * 0.5 + 0.5) * frame.imageSize;
    vec2 slopes = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
    return offsetAt(frame.view, pixel, gl_FragCoord.z + dot(slopes, pixel - gl_FragCoord.xy));
}

#endif
