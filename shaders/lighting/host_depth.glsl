// Reconstructs positions from a host's depth buffer. Bind HostDepth::bindings().
//
// Only the cells that contain these positions have lists. An interpolated position can lie outside them, since the
// rasterizer snaps vertices and the depth buffer quantizes depths.
#ifndef MYRIAD_HOST_DEPTH_GLSL
#define MYRIAD_HOST_DEPTH_GLSL
#include "view.glsl"

layout(std140) uniform HostView {
    View hostView;
};
uniform sampler2D hostDepth;

struct VisiblePoint {
    vec3 position; // Relative to the pool's origin.
    vec3 toEye;
};

// Returns the surface point that is visible at `pixel`, which is gl_FragCoord.xy.
VisiblePoint visiblePointAt(vec2 pixel) {
    vec3 offset = offsetAt(hostView, floor(pixel) + 0.5, texelFetch(hostDepth, ivec2(pixel), 0).x);
    return VisiblePoint(hostView.eye + offset, getDirectionToEye(hostView, offset));
}

#endif
