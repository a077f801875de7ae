#version 450
#extension GL_GOOGLE_include_directive : require
// For the statistics: counts the rays that the shadow pass traces in each row of pixels.
#include "../clipmap/lookup.glsl"
#include "depth_surface.glsl"
#include "pixel_rays.glsl"
layout(local_size_x = 64) in;

layout(std430) buffer Rows {
    uvec2 rows[]; // The number of rays, and of pixels.
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel.x >= textureSize(markedDepth, 0).x)
        return;
    atomicAdd(rows[pixel.y].y, 1u);
    float depth = loadDepth(pixel);
    if (depth <= 0.0)
        return;
    SurfaceSample point = SurfaceSample(surfaceInfo.view.eye + reconstructOffset(pixel, depth),
                                        estimateNormal(pixel, depth, kPlanarCosine));
    LightList list = findLights(point.position);
    atomicAdd(rows[pixel.y].x, uint(bitCount(findFacingLights(list, point, findPendingLights(list, point.position)))));
}
