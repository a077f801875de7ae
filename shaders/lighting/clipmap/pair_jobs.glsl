// The second stage of pair_lights.comp: finds the bricks around each light that passed the first.
#ifndef MYRIAD_CLIPMAP_PAIR_JOBS_GLSL
#define MYRIAD_CLIPMAP_PAIR_JOBS_GLSL
#include "bricks.glsl"
#include "cells.glsl"
#include "pair_survivors.glsl"

// A job tests a box of bricks. If the light spans too many, it scans the brick list instead, with 32 bricks per task.
struct Job {
    uint light;
    uint key;    // The key of the box's first brick.
    uint extent; // The box's x size, and its y size in the high half. Or kScansBrickList plus the start index.
};

const uint kScansBrickList = 1u << 31;
const uint kJobs = kPairThreads;
const uint kTasksPerJob = 1024u;
const uint kTaskBits = 22u;

shared Job jobs[kJobs];
shared uint firstTasks[kJobs + 1u];
shared uint jobsAndTasks; // One atomic counts both, so that the jobs come out sorted by their first task.

uint usedGrids;
uint brickCount;

// Returns a bit for each grid in which `sphere` may intersect a marked cell.
uint findNearbyGrids(vec4 sphere) {
    float eyeDistance = distance(sphere.xyz, clipmap.view.eye);
    float range = computePaddedRange(sphere.w, eyeDistance);
    uint levels = (2u << selectClipmapLevel(eyeDistance + range)) - (1u << selectClipmapLevel(eyeDistance - range));
    return (levels | 0xFFFFFFFFu << kLevels) & usedGrids;
}

// The state of this thread's conversion of its survivors into jobs.
bool hasSharedSurvivor;
uint pendingIterations;
uint currentLight;
vec4 currentSphere;
uint pendingGrids = 0u;
uint scannedBrickCount = 0u;

// Returns false if the workgroup's job array is full.
bool addNextJob() {
    uint grid = uint(findLSB(pendingGrids));
    vec3 centre = getCellCoordinate(grid, currentSphere.xyz);
    float radius = convertRangeToCells(grid, currentSphere.w);
    uvec3 first = uvec3(clamp((centre - radius) / 4.0, 0.0, float(kWindowBricks)));
    uvec3 size = uvec3(clamp((centre + radius) / 4.0 + 1.0, 0.0, float(kWindowBricks))) - first;
    if (min(size.x, min(size.y, size.z)) == 0u) {
        pendingGrids &= pendingGrids - 1u;
        return true;
    }
    bool scansList = any(greaterThan(size, uvec3(32))) || size.y * size.z > brickCount / 2u;
    uint tasks = scansList ? min((brickCount - scannedBrickCount + 31u) / 32u, kTasksPerJob) : size.y * size.z;

    uint previous = atomicAdd(jobsAndTasks, 1u << kTaskBits | tasks);
    uint job = previous >> kTaskBits;
    if (job <= kJobs)
        firstTasks[job] = previous % (1u << kTaskBits);
    if (job >= kJobs)
        return false;
    jobs[job] = Job(currentLight, packBrickKey(grid, first),
                    scansList ? kScansBrickList | scannedBrickCount : size.x | size.y << 16);
    scannedBrickCount =
        scansList && scannedBrickCount + 32u * tasks < brickCount ? scannedBrickCount + 32u * tasks : 0u;
    if (scannedBrickCount == 0u)
        pendingGrids &= scansList ? 0u : pendingGrids - 1u; // A scan covers the later grids too.
    return true;
}

void addJobs() {
    while (pendingGrids != 0u || hasSharedSurvivor || pendingIterations != 0u) {
        if (pendingGrids == 0u) {
            uint activeIndex = hasSharedSurvivor ? survivors[gl_LocalInvocationIndex]
                                                 : getActiveIndex(uint(findLSB(pendingIterations)));
            pendingIterations &= hasSharedSurvivor ? pendingIterations : pendingIterations - 1u;
            hasSharedSurvivor = false;
            currentSphere = loadSphere(activeIndex, currentLight);
            pendingGrids = findNearbyGrids(currentSphere);
        }
        if (pendingGrids != 0u && !addNextJob())
            return;
    }
}

uint findJobOfTask(uint task, uint jobCount) {
    uint job = 0u;
    for (uint stride = kJobs / 2u; stride > 0u; stride /= 2u)
        job += all(bvec2(job + stride < jobCount, firstTasks[job + stride] <= task)) ? stride : 0u;
    return job;
}

// Returns the key of the first brick in the row of `task`.
uint getTaskKey(Job job, uint task) {
    uint z = divideSmallIntegers(task, job.extent >> 16);
    return job.key + packBrickKey(0u, uvec3(0, task - z * (job.extent >> 16), z));
}

// Returns a bit for each brick of `task` that may exist.
uint getQueryMask(Job job, uint task) {
    if (job.extent >= kScansBrickList)
        return ~0u >> (32u - min(brickCount - (job.extent - kScansBrickList + 32u * task), 32u));
    uint row = brickRows[hashBrickRow(getTaskKey(job, task))];
    uint x = job.key % 32u;
    return (row >> x | row << 1 << (31u - x)) & ~0u >> (32u - (job.extent & 0xFFFFu));
}

uint findQuerySlot(Job job, uint task, uint brick) {
    bool isProbeExhausted;
    if (job.extent < kScansBrickList)
        return findBrick(getTaskKey(job, task) + brick, unpackKeyGrid(job.key) >= kLevels, isProbeExhausted);
    uint slot = brickSlots[job.extent - kScansBrickList + 32u * task + brick];
    return unpackKeyGrid(bricks[slot].key) >= unpackKeyGrid(job.key) ? slot : kNoSlot;
}

#endif
