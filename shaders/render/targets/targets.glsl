#ifndef MYRIAD_TARGETS_GLSL
#define MYRIAD_TARGETS_GLSL
#include "types.h"

layout(std140) uniform Targets {
    TargetInfo targets;
};

// Returns how far the surface at `pixel` has moved on screen, in pixels, from its clip position in the previous frame.
vec2 computeVelocity(vec2 pixel, vec4 previousClip) {
    const float kMaxVelocity = 65504.0;
    vec2 previousPixel = (previousClip.xy / max(previousClip.w, 1e-20) * 0.5 + 0.5) * targets.imageSize;
    return clamp(pixel - previousPixel, -kMaxVelocity, kMaxVelocity);
}

#endif
