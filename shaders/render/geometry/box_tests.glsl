// Conservative visibility tests for a box.
#ifndef MYRIAD_BOX_TESTS_GLSL
#define MYRIAD_BOX_TESTS_GLSL
#include "selection.glsl"

// The farthest depth of each cell, level after level.
layout(std430) restrict readonly buffer DepthPyramid {
    float pyramid[];
};

// A box in clip space: its centre, and the vectors from there to three of its faces.
struct ClipBox {
    vec4 centre;
    mat3x4 axes;
};

ClipBox projectBox(mat3x4 rows, vec3 centre, vec3 halfSize) {
    const float kRounding = 2e-6;
    vec3 size = abs(centre) + halfSize;
    halfSize += kRounding * (size.x + size.y + size.z);
    mat4 clipFromMesh = cull.view.clipFromOffset * mat4(transpose(rows));
    return ClipBox(clipFromMesh * vec4(centre, 1),
                   mat3x4(clipFromMesh[0] * halfSize.x, clipFromMesh[1] * halfSize.y, clipFromMesh[2] * halfSize.z));
}

bool isBehindPlane(ClipBox box, vec4 plane) {
    return dot(box.centre, plane) + dot(abs(plane * box.axes), vec3(1)) < 0.0;
}

bool isOutsideFrustum(ClipBox box) {
    // Lines and points reach a little beyond their vertices.
    vec2 w = 1.0 + 4.0 / cull.imageSize;
    return isBehindPlane(box, vec4(1, 0, 0, w.x)) || isBehindPlane(box, vec4(-1, 0, 0, w.x)) ||
           isBehindPlane(box, vec4(0, 1, 0, w.y)) || isBehindPlane(box, vec4(0, -1, 0, w.y)) ||
           isBehindPlane(box, vec4(0, 0, 1, 1e-5)) || isBehindPlane(box, vec4(0, 0, -1, 1.001));
}

// Greene, Kass and Miller, "Hierarchical Z-Buffer Visibility", 1993.
bool isOccluded(ClipBox box) {
    vec3 low = vec3(1);
    vec3 high = vec3(-1);
    bool crossesNearPlane = false;
    for (uint i = 0u; i < 8u; ++i) {
        vec4 corner = box.centre + box.axes * (vec3(uvec3(i, i >> 1, i >> 2) & 1u) * 2.0 - 1.0);
        crossesNearPlane = crossesNearPlane || !(corner.z < corner.w && corner.w > 0.0);
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    if (crossesNearPlane)
        return false;
    // The margins cover the rasterizer's snapping, and depth without clip control.
    float nearest = high.z * 1.0001 + 4e-7;
    uvec2 first = uvec2(clamp((low.xy * 0.5 + 0.5) * cull.imageSize - 1.0, vec2(0), cull.imageSize - 1.0));
    uvec2 last = uvec2(clamp((high.xy * 0.5 + 0.5) * cull.imageSize + 1.0, vec2(0), cull.imageSize - 1.0));
    uvec2 levelSize = shrinkPyramidLevel(uvec2(cull.imageSize));
    uint levelStart = 0u;
    first /= kPyramidFactor;
    last /= kPyramidFactor;
    while (max(last.x - first.x, last.y - first.y) >= kMaxPyramidSpan) {
        levelStart += levelSize.x * levelSize.y;
        levelSize = shrinkPyramidLevel(levelSize);
        first /= kPyramidFactor;
        last /= kPyramidFactor;
    }
    float farthest = 1.0;
    for (uint y = first.y; y <= last.y && farthest > nearest; ++y)
        for (uint x = first.x; x <= last.x; ++x)
            farthest = min(farthest, pyramid[levelStart + y * levelSize.x + x]);
    return farthest > nearest;
}

#endif
