#ifndef MYRIAD_VIEW_TYPES_H
#define MYRIAD_VIEW_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

// An "offset" is a position relative to the eye, which keeps its precision wherever the eye is.
struct View {
    mat4 clipFromOffset;
    mat4 offsetFromPixel; // From (x, y, depth, 1), with x and y as in gl_FragCoord.
    vec3 eye;             // Relative to the pool's origin.
    float perspective;    // 1, or 0 for an orthographic view.
    vec3 backward;
    float padding;
};

MYRIAD_SHARED_END
#endif
