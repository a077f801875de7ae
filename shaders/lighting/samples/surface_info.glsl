#ifndef MYRIAD_SAMPLES_SURFACE_INFO_GLSL
#define MYRIAD_SAMPLES_SURFACE_INFO_GLSL
#include "types.h"

layout(std140) uniform SampledSurfaces {
    SurfaceInfo surfaceInfo;
};

#endif
