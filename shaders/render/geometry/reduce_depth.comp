#version 450
#extension GL_GOOGLE_include_directive : require
// Writes one level of the depth pyramid: the farthest depth in each cell.
#include "types.h"
layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Push {
    uvec2 sourceSize;
    uint sourceStart; // Of the level below.
    uint levelStart;  // 0 for the first level, which reads the depth buffer.
    int sampleCount;
};
layout(std430) restrict buffer DepthPyramid {
    float pyramid[];
};
#if defined(MULTISAMPLED)
uniform sampler2DMS depthBuffer;
#else
uniform sampler2D depthBuffer;
#endif

float loadFarthestDepth(ivec2 pixel) {
    float depth = texelFetch(depthBuffer, pixel, 0).x;
#if defined(MULTISAMPLED)
    for (int i = 1; i < sampleCount; ++i)
        depth = min(depth, texelFetch(depthBuffer, pixel, i).x);
#endif
    return depth;
}

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy;
    uvec2 size = shrinkPyramidLevel(sourceSize);
    if (cell.x >= size.x || cell.y >= size.y)
        return;
    float depth = 1.0;
    for (uint i = 0u; i < kPyramidFactor * kPyramidFactor; ++i) {
        uvec2 source = min(cell * kPyramidFactor + uvec2(i % kPyramidFactor, i / kPyramidFactor), sourceSize - 1u);
        if (levelStart == 0u)
            depth = min(depth, loadFarthestDepth(ivec2(source)));
        else
            depth = min(depth, pyramid[sourceStart + source.y * sourceSize.x + source.x]);
    }
    pyramid[levelStart + cell.y * size.x + cell.x] = depth;
}
