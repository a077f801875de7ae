#ifndef MYRIAD_FRAME_GLSL
#define MYRIAD_FRAME_GLSL
#include "types.h"

layout(std140) uniform Frame {
    FrameInfo frame;
};

vec3 applyExposure(vec3 radiance) {
    return min(radiance * frame.exposure, frame.maxColor);
}

#endif
