#ifndef MYRIAD_TARGETS_TYPES_H
#define MYRIAD_TARGETS_TYPES_H
#include "../../gpu_scene/types.h"
#include "../../lighting/view_types.h"
MYRIAD_SHARED_BEGIN

struct TargetInfo {
    View view;
    InstanceSpace space;
    mat4 previousClipFromOffset; // Maps an offset from the current eye to the previous frame's clip space.
    vec2 imageSize;
    float cameraToEye; // As in FrameInfo.
    uint hasDistances; // The source of the depth has the path tracer's hit distances in its fourth channel.
};

MYRIAD_SHARED_END
#endif
