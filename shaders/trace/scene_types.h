#ifndef MYRIAD_TRACE_SCENE_TYPES_H
#define MYRIAD_TRACE_SCENE_TYPES_H
#include "../lighting/light_types.h"
MYRIAD_SHARED_BEGIN

struct TraceSceneInfo {
    uint emitterCount;
    float perEmittedPower; // Times a material's largest emissive channel, this is the PDF per square metre.
    uint directionalCount;
    float padding;
    MYRIAD_ARRAY(DirectionalLight, directionalLights, kMaxDirectionalLights);
};

MYRIAD_SHARED_END
#endif
