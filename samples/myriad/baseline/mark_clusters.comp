#version 450
#extension GL_GOOGLE_include_directive : require
// Step 1: finds the clusters that hold a visible surface.
#include "lighting/view.glsl"
#include "marking.glsl"
layout(local_size_x = 32, local_size_y = 4) in;

uniform sampler2D depthBuffer;

// A cache of the clusters that the workgroup has marked, which avoids most of the global atomics.
shared uint markedCache[gl_WorkGroupSize.x * gl_WorkGroupSize.y];

uvec2 getRowPixel(uint row) {
    return min(gl_GlobalInvocationID.xy * uvec2(1, kClusterMarkerRows) + uvec2(0, row),
               uvec2(textureSize(depthBuffer, 0) - 1));
}

void main() {
    markedCache[gl_LocalInvocationIndex] = 0xFFFFFFFFu;
    float depths[kClusterMarkerRows];
    for (uint row = 0u; row < kClusterMarkerRows; ++row)
        depths[row] = texelFetch(depthBuffer, ivec2(getRowPixel(row)), 0).x;
    barrier();

    for (uint row = 0u; row < kClusterMarkerRows; ++row) {
        if (depths[row] <= 0.0)
            continue;
        uvec2 slices = getSliceRange(offsetAt(frustum.view, vec2(getRowPixel(row)) + 0.5, depths[row]));
        for (uint slice = slices.x; slice <= slices.y; ++slice) {
            uint cluster = getClusterIndex(getRowPixel(row), slice);
            uint entry = cluster * 0x9E3779B1u >> 25; // Fibonacci hashing to the 128 cache entries.
            if (markedCache[entry] != cluster && atomicExchange(markedCache[entry], cluster) != cluster)
                markCluster(cluster);
        }
    }
}
