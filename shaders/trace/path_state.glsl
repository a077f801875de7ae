// The state that persists between the segments of a path.
#ifndef MYRIAD_PATH_STATE_GLSL
#define MYRIAD_PATH_STATE_GLSL
#include "bvh_types.h"
#include "frame.glsl"
#include "sobol.glsl"

// The value of Path::pdf for a path that has had only delta bounces.
const float kDeltaPathPdf = -1.0;

struct Path {
    vec3 origin;
    float pdf; // The PDF of the last BSDF sample.
    vec3 direction;
    vec3 throughput;
    uint medium; // The material index of the enclosing volume, or kNone.
};

// A shadow ray and the radiance that it contributes if unoccluded.
struct ShadowRay {
    Ray ray;
    vec3 light;
    bool isPunctual;
};

const ShadowRay kNoShadowRay = ShadowRay(Ray(vec3(0), 0.0, vec3(0), 0u), vec3(0), false);
const Sums kZeroSums = Sums(vec3(0), 0.0, vec3(0), 0.0, vec3(0), 0.0);

// Returns the path's next ray. Primary rays cull the back faces of one-sided surfaces, as in forward+; others do not.
Ray makePathRay(Path path, SampleId id, uint bounce) {
    float clipLimit = (pathFrame.farDistance - pathFrame.nearDistance) / dot(path.direction, pathFrame.camera.forward);
    return Ray(path.origin, bounce == 0u ? min(clipLimit, kFar) : kFar, path.direction,
               makeRandomSeed(id, ~bounce) << 1 | uint(bounce == 0u));
}

#endif
