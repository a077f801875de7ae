#version 450
#extension GL_GOOGLE_include_directive : require
// Marks the cells of surfaces that the depth buffer does not hold: transparent ones, and multisampled edges.
#include "../lighting/clipmap/marking.glsl"
#include "centre_depth.glsl"
#include "covered_point.glsl"
layout(early_fragment_tests) in;

layout(location = 0) centroid in vec3 coveredOffset;

void main() {
    // In a helper invocation, atomics return undefined values and writes have no effect, so it only wastes a few
    // probes.
    vec3 offset = projectOntoTriangle(coveredOffset);
    if (!isPixelCentre(offset))
        markPatch(patchAt(offset));
}
