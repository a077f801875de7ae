#version 450
#extension GL_GOOGLE_include_directive : require
// For the statistics: sums the lengths of all lists, and the list lengths of each row of pixels.
#include "lighting/view.glsl"
#include "lookup.glsl"
#include "state.glsl"
layout(local_size_x = 64) in;

uniform sampler2D depthBuffer;
layout(std430) buffer Rows {
    uvec2 rows[]; // The number of entries, and of pixels that show a surface.
};

void main() {
    uvec2 size = uvec2(textureSize(depthBuffer, 0));
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (pixel.x >= size.x)
        return;
    for (uint i = pixel.y * size.x + pixel.x; i < min(counters.clusters, frustum.clusterCapacity);
         i += size.x * size.y) {
        atomicAdd(counters.references, loadClusterList(visibleClusters[i]).count);
        atomicMax(counters.maxLength, loadClusterList(visibleClusters[i]).count);
    }
    float depth = texelFetch(depthBuffer, ivec2(pixel), 0).x;
    if (depth > 0.0) {
        atomicAdd(rows[pixel.y].x, findLights(pixel, offsetAt(frustum.view, vec2(pixel) + 0.5, depth)).count);
        atomicAdd(rows[pixel.y].y, 1u);
    }
}
