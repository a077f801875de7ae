#version 450
#extension GL_GOOGLE_include_directive : require
// Converts each cell's maximum keys into four surface samples with positions and normals. One thread processes one
// cell.
#define BUFFER_COHERENCE
#include "../clipmap/types.h"
layout(local_size_x = kCellThreads) in;
#include "cell_job.glsl"
#include "depth_surface.glsl"

layout(push_constant) uniform Push {
    uint dispatchIndex;
};

// A cell that only a box has marked has no keys. Its samples are the corners of a tetrahedron, without normals.
SurfaceSample sampleVolume(vec4 bounds, uint index) {
    return SurfaceSample(bounds.xyz + getSampleDirection(index) * (bounds.w / sqrt(3.0)), vec3(0));
}

SurfaceSample resolveSample(vec4 bounds, uint index, uint positionKey, uint normalKey) {
    if (positionKey == 0u)
        return sampleVolume(bounds, index);
    vec3 position = unpackPositionKey(bounds, positionKey, index);
    float roundingError = 2.0 * bounds.w / kKeySteps;
    if (normalKey >> kKeyPayloadBits == positionKey >> kKeyPayloadBits || surfaceInfo.hasDepth == 0u) {
        vec3 normal = unpackNormalKey(normalKey);
        return SurfaceSample(position + normal * roundingError, normal);
    }

    // The key came from the depth buffer, which has the exact point.
    vec4 clip = surfaceInfo.view.clipFromOffset * vec4(position - surfaceInfo.view.eye, 1);
    ivec2 pixel = ivec2(floor((clip.xy / clip.w * 0.5 + 0.5) * vec2(textureSize(markedDepth, 0))));
    float depth = loadDepth(pixel);
    if (depth > 0.0) {
        vec3 exact = surfaceInfo.view.eye + reconstructOffset(pixel, depth);
        if (distance(exact, position) < bounds.w / 8.0)
            return SurfaceSample(exact, reconstructNormal(pixel, depth, kCurvedCosine));
    }
    // In a cell that is hundreds of pixels wide, the rounding can reach a pixel of another surface.
    return SurfaceSample(position + getDirectionToEye(surfaceInfo.view, position - surfaceInfo.view.eye) *
                                        (8.0 * roundingError),
                         vec3(0));
}

void main() {
    CellJob job = loadJob(getFirstCell(dispatchIndex, gl_WorkGroupID.x) + gl_LocalInvocationIndex);
    if (job.firstGroup == 0u)
        return;
    uvec4 positionKeys = loadGroup(job.firstGroup - kPositionKeysOffset);
    uvec4 normalKeys = loadGroup(job.firstGroup - kNormalKeysOffset);
    for (uint i = 0u; i < kCellSamples; ++i)
        storeSample(job, i, resolveSample(job.bounds, i, positionKeys[i], normalKeys[i]));
}
