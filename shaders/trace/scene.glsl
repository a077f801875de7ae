// The uniforms and constants of a TraceScene, beyond those of its BVH. A constant tells whether the scene has a
// feature, and the driver removes the code of those that it lacks.
#ifndef MYRIAD_TRACE_SCENE_GLSL
#define MYRIAD_TRACE_SCENE_GLSL
#include "bvh.glsl"
#include "scene_types.h"

layout(constant_id = 210) const uint kHasPatterns = 0u;
layout(constant_id = 211) const uint kHasTransmission = 0u;
layout(constant_id = 212) const uint kHasThinGlass = 0u;
layout(constant_id = 213) const uint kHasEmitters = 0u;

layout(std140) uniform TraceScene {
    TraceSceneInfo scene;
};

#endif
