#version 450
#extension GL_GOOGLE_include_directive : require
// Traces each (cell, light) pair from the cell's surface samples, and writes the visibility masks. A light that is
// certainly occluded from the whole cell is removed from the hit mask.
//
// A thread takes one sample, so a workgroup takes 16 cells. It takes every n-th run of their candidates, where n is the
// workgroup count along y. All masks below have a bit for each candidate of the run.
#define BUFFER_COHERENCE
#include "ray_queue.glsl"
layout(local_size_x = kQueueThreads) in;
#define VOXEL_GROUP_THREADS kQueueThreads
#include "../samples/cell_job.glsl"
#include "../samples/light_volume.glsl"
#include "../samples/surface_info.glsl"
#include "occlusion.glsl"

layout(push_constant) uniform Push {
    uint dispatchIndex;
};

const uint kGroupCells = kQueueThreads / kCellSamples;

// For each sample.
shared uint facingMasks[kQueueThreads];  // The light is in front of the sample, or the sample has no normal.
shared uint litMasks[kQueueThreads];     // The sample is also within the light's range and cone.
shared uint visibleMasks[kQueueThreads]; // A ray found the light.

// For each cell.
shared uvec2 cellStarts[kGroupCells];             // CellJob::firstGroup and CellJob::candidates.
shared uint occluders[kGroupCells][kQueueLights]; // The first triangle that stopped a ray to each light.
shared uint variedMasks[kGroupCells];             // The rays to the light did not all hit that triangle.

shared uint groupRunCount;

// Returns the cell's facing mask and lit mask for one sample.
uvec2 classifyLights(CellJob job, uint run, SurfaceSample point, bool isFlat) {
    // On a curved surface the normal may be inexact, so a ray decides about a light slightly behind it.
    float minCosine = isFlat ? 0.0 : -0.2;
    uvec2 masks = uvec2(0);
    uint hits = run < job.runCount ? records[getMaskIndex(job, kHitMask, run)] : 0u;
    for (; hits != 0u; hits &= hits - 1u) {
        uint reference = records[job.candidates + run * kMaskBits + uint(findLSB(hits))];
        vec4 sphere = loadSphere(reference, true);
        if (dot(sphere.xyz - point.position, point.normal) >= minCosine * distance(sphere.xyz, point.position))
            masks |= (hits & -hits) * uvec2(1, isWithinLight(sphere, loadEmission(reference, true), point.position));
    }
    return masks;
}

// Returns the index in the per-sample arrays of sample `index` of this thread's cell.
uint getSibling(uint index) {
    return gl_LocalInvocationIndex / kCellSamples * kCellSamples + index;
}

// Returns the lights to trace from this thread's sample: those that light it, and those that reach the cell only
// between its samples if this is the first sample to face them.
uint chooseRays() {
    uint thread = gl_LocalInvocationIndex;
    uint betweenSamples = facingMasks[thread];
    for (uint i = 0u; i < kCellSamples; ++i)
        betweenSamples &= ~(litMasks[getSibling(i)] | (getSibling(i) < thread ? facingMasks[getSibling(i)] : 0u));
    return litMasks[thread] | betweenSamples;
}

void traceRay(QueuedRay ray, uint run) {
    uint cell = ray.thread / kCellSamples;
    SurfaceSample point = loadSample(cellStarts[cell].x, ray.thread % kCellSamples);
    vec4 toLight = getShadowRayDirection(records[cellStarts[cell].y + run * kMaskBits + ray.light], point.position);
    vec4 origin = offsetRayOrigin(surfaceInfo.raySpace, surfaceInfo.view, surfaceInfo.pixelMetres, point);
    uint occluder =
        traceShadowRay(surfaceInfo.raySpace, surfaceInfo.view, surfaceInfo.pixelMetres, origin, toLight.xyz, toLight.w);
    if (occluder == kNoOccluder) {
        atomicOr(visibleMasks[ray.thread], 1u << ray.light);
        return;
    }
    uint first = atomicCompSwap(occluders[cell][ray.light], kNoOccluder, occluder);
    if (occluder == kUnknownOccluder || (first != kNoOccluder && first != occluder))
        atomicOr(variedMasks[cell], 1u << ray.light);
}

// `traced` is the mask that this thread requested, and `isFlat` tells whether the cell lies in one plane.
void storeMasks(CellJob job, uint run, uint traced, bool isFlat) {
    uint thread = gl_LocalInvocationIndex;
    uint anyVisible = 0u;
    uint anyFacing = 0u;
    uint allLit = ~0u;
    for (uint i = 0u; i < kCellSamples; ++i) {
        anyVisible |= visibleMasks[getSibling(i)];
        anyFacing |= facingMasks[getSibling(i)];
        allLit &= litMasks[getSibling(i)];
    }
    // A sample that faces a light and was not traced follows the others.
    records[getMaskIndex(job, 1u + thread % kCellSamples, run)] =
        visibleMasks[thread] | anyVisible & facingMasks[thread] & ~traced;
    if (visibleMasks[thread] != 0u)
        atomicOr(records[getBrickMaskIndex(job, kBrickVisibleMask, run)], visibleMasks[thread]);
    if (traced != visibleMasks[thread])
        atomicOr(records[getBrickMaskIndex(job, kBrickOccludedMask, run)], traced ^ visibleMasks[thread]);
    // A triangle is convex, so if it hides a light from the corners of a surface, it hides it from all between them.
    uint occluded = allLit & ~anyVisible & ~variedMasks[thread / kCellSamples] | (isFlat ? ~anyFacing : 0u);
    if (thread % kCellSamples == 0u)
        records[getMaskIndex(job, kHitMask, run)] &= ~occluded;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint cell = thread / kCellSamples;
    uint tile = thread / kTileThreads * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint cellInDispatch = (tile * kTileThreads + thread % kTileThreads) / kCellSamples;
    CellJob job = loadJob(getFirstCell(dispatchIndex, cellInDispatch / kCellThreads) + cellInDispatch % kCellThreads);
    cellStarts[cell] = uvec2(job.firstGroup, job.candidates);
    groupRunCount = 0u;
    barrier();
    atomicMax(groupRunCount, job.runCount);

    // A cell of a few pixels has fewer than four distinct samples, and the repeated ones need no rays.
    bool isFlat = true;
    bool isRepeated = false;
    for (uint i = 0u; i < kCellSamples && gl_WorkGroupID.y < job.runCount; ++i) {
        SurfaceSample other = loadSample(job.firstGroup, i);
        isFlat = isFlat && isInCellPlane(job, other.normal);
        isRepeated = isRepeated || (i < thread % kCellSamples &&
                                    other.position == loadSample(job.firstGroup, thread % kCellSamples).position);
    }
    barrier();

    for (uint run = gl_WorkGroupID.y; run < groupRunCount; run += gl_NumWorkGroups.y) {
        uvec2 masks =
            classifyLights(job, run, loadSample(max(job.firstGroup, kJobOffset), thread % kCellSamples), isFlat);
        facingMasks[thread] = masks.x;
        litMasks[thread] = masks.y;
        visibleMasks[thread] = variedMasks[cell] = 0u;
        for (uint light = thread % kCellSamples; light < kQueueLights; light += kCellSamples)
            occluders[cell][light] = kNoOccluder;
        clearQueue();
        barrier();

        uint traced = isRepeated ? 0u : chooseRays();
        uint rayCount = enqueueRays(traced);
        for (uint i = thread; i < rayCount; i += kQueueThreads)
            traceRay(getQueuedRay(i), run);
        barrier();

        if (run < job.runCount)
            storeMasks(job, run, traced, isFlat);
        if (thread == 0u)
            atomicAdd(referenceWords[kRayCountGroup * kListAlignment + run % kListAlignment], rayCount);
        barrier();
    }
}
