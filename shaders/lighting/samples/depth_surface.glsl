// Reconstructs the surface at a pixel from Marks::depth and Marks::normals.
#ifndef MYRIAD_SAMPLES_DEPTH_SURFACE_GLSL
#define MYRIAD_SAMPLES_DEPTH_SURFACE_GLSL
#include "../light.glsl"
#include "../view.glsl"
#include "surface_info.glsl"

uniform sampler2D markedDepth;
uniform usampler2D markedNormals;

// Returns 0 where there is no surface, and outside the image.
float loadDepth(ivec2 pixel) {
    ivec2 inside = clamp(pixel, ivec2(0), textureSize(markedDepth, 0) - 1);
    float depth = texelFetch(markedDepth, inside, 0).x;
    return inside == pixel ? depth : 0.0;
}

// Returns the offset from the eye.
vec3 reconstructOffset(ivec2 pixel, float depth) {
    return offsetAt(surfaceInfo.view, vec2(pixel) + 0.5, depth);
}

// Values for `minCosine` below: the cosine of the maximum angle by which a surface may bend from one pixel to the
// next. A pixel with an unknown normal only traces more rays, whereas a sample with one degrades the fold.
const float kPlanarCosine = 0.998;
const float kCurvedCosine = 0.9;

// Returns a tangent of the surface along the screen's `axis`, or zero if the surface is not straight for two pixels on
// either side. Depth is linear across a plane, so the side with the smaller second difference is on this surface.
vec3 estimateTangent(ivec2 pixel, float depth, ivec2 axis, float minCosine) {
    vec2 after = vec2(loadDepth(pixel + axis), loadDepth(pixel + 2 * axis));
    vec2 before = vec2(loadDepth(pixel - axis), loadDepth(pixel - 2 * axis));
    bool usesAfter = min(before.x, before.y) <= 0.0 ||
                     (min(after.x, after.y) > 0.0 &&
                      abs((after.x - depth) - (after.y - after.x)) < abs((before.x - depth) - (before.y - before.x)));
    vec2 depths = usesAfter ? after : before;
    ivec2 stride = usesAfter ? axis : -axis;
    if (min(depths.x, depths.y) <= 0.0)
        return vec3(0);
    vec3 neighbour = reconstructOffset(pixel + stride, depths.x);
    vec3 tangent = normalize(neighbour - reconstructOffset(pixel, depth));
    vec3 nextTangent = normalize(reconstructOffset(pixel + 2 * stride, depths.y) - neighbour);
    return dot(tangent, nextTangent) > minCosine ? tangent : vec3(0);
}

// Returns the unit normal at a pixel that has a surface at `depth`, or zero if it is unknown.
vec3 estimateNormal(ivec2 pixel, float depth, float minCosine) {
    vec3 normal = cross(estimateTangent(pixel, depth, ivec2(1, 0), minCosine),
                        estimateTangent(pixel, depth, ivec2(0, 1), minCosine));
    float facing = dot(normal, getDirectionToEye(surfaceInfo.view, reconstructOffset(pixel, depth)));
    return abs(facing) > 1e-9 ? normalize(normal) * sign(facing) : vec3(0);
}

// Returns the normal from Marks::normals if there is one, and the result of estimateNormal otherwise.
vec3 reconstructNormal(ivec2 pixel, float depth, float minCosine) {
    if (surfaceInfo.hasNormals != 0u)
        return unpackDirection(texelFetch(markedNormals, pixel, 0).x);
    return estimateNormal(pixel, depth, minCosine);
}

#endif
