#version 450
#extension GL_GOOGLE_include_directive : require
// Step 1, for surfaces that the depth buffer does not represent: blended ones, and all under multisampling.
#include "marking.glsl"
#include "render/covered_point.glsl"
layout(early_fragment_tests) in;

layout(location = 0) centroid in vec3 coveredOffset;

void main() {
    uvec2 slices = getSliceRange(projectOntoTriangle(coveredOffset));
    for (uint slice = slices.x; slice <= slices.y; ++slice)
        markCluster(getClusterIndex(uvec2(gl_FragCoord.xy), slice));
}
