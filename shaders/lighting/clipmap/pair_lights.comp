#version 450
#extension GL_GOOGLE_include_directive : require
// Step 3: reads each light once, and makes it a candidate of each brick in which it may intersect a marked cell.
//
//     lights ── the frustum and the occupancy grid ─> survivors ── one for each grid ─> jobs
//     jobs ── one for each row of bricks ─> tasks ── each brick there ─> queries ── its marks are in range ─> pairs
//
// Each stage rejects most of its input, and a large light has thousands of queries. So a workgroup compacts each
// stage's output in shared memory, and distributes the next stage evenly over its threads. Shared memory limits how
// many workgroups run at once, so these lists are short, and a thread keeps the items that overflow for the next
// round.
#include "candidates.glsl"
#include "dispatches.glsl"
#include "pair_jobs.glsl"
#include "record_size.glsl"
layout(local_size_x = kPairThreads) in;

const uint kMaxQueries = 2u * kPairThreads;

shared uint queries[kMaxQueries]; // Each packs a job, its task, and a brick of that task.
shared uint queryCount;
shared uint groupPairs;
shared uint groupRecordWords;
shared bool isFull;

const uint kOverflowBit = kSecondTry ? kSecondPairingOverflowed : kFirstPairingOverflowed;

void reportOverflow() {
    isFull = true;
    atomicOr(counters.overflows, kOverflowBit);
#if defined(FIRST_TRY)
    dispatches.pairAgain = uvec4(clipmap.pairGroups, 1, 1, 0);
    dispatches.treeLights = uvec4(clipmap.treeLightGroups, 1, 1, 0);
    dispatches.treeNodes = uvec4((kTreeRoots + (1u << clipmap.treeSlotBits)) / kTreeThreads + 1u, 1, 1, 0);
    dispatches.treeBricks = getBrickGroups();
#endif
}

// Returns the number of pairs that `query` added: 1 or 0.
uint runQuery(uint query) {
    Job job = jobs[query / (32u * kTasksPerJob)];
    vec4 sphere = lightSpheres[job.light];
    uint slot = findQuerySlot(job, query / 32u % kTasksPerJob, query % 32u);
    if (slot == kNoSlot)
        return 0u;
    Brick brick = bricks[slot];
    Box box = getMarkedBox(brick);
    sphere = transformSphereToBrick(sphere, brick.key);
    if (!sphereIntersectsBox(sphere.w, box.centre - sphere.xyz, box.halfSize) ||
        !hasAnyCell(getOverlappedCells(sphere) & brick.marks))
        return 0u;
    const float kWideRangeInCells = 2.0;
    uint previous;
    bool added = addCandidate(slot, job.light, sphere.w > kWideRangeInCells, previous);
    if (!added || (!kSecondTry && sphere.w > kWideRangeInCells && previous >> kWideCountShift >= clipmap.maxOverlap))
        reportOverflow();
    if (previous % kMaskBits == 0u)
        atomicAdd(groupRecordWords, computeRecordWords(1u, countCells(brick.marks)));
    return 1u;
}

// Returns the number of pairs that this thread added.
uint runJobs(uint jobCount, uint tasks) {
    uint pairs = 0u;
    uint task = gl_LocalInvocationIndex;
    uint firstQuery = 0u;
    uint pendingQueries = 0u; // The queries of this thread's last task that overflowed the list.
    for (bool hasMoreWork = true; hasMoreWork;) {
        // This loop must not end in a `break`: NVIDIA's OpenGL driver 580 then loses one SIMD group's queries.
        for (bool hasCapacity = true; hasCapacity && (pendingQueries != 0u || task < tasks);) {
            if (pendingQueries == 0u) {
                uint job = findJobOfTask(task, jobCount);
                firstQuery = (job * kTasksPerJob + task - firstTasks[job]) * 32u;
                pendingQueries = getQueryMask(jobs[job], task - firstTasks[job]);
                task += kPairThreads;
            }
            uint first = atomicAdd(queryCount, uint(bitCount(pendingQueries)));
            uint end = min(first + uint(bitCount(pendingQueries)), kMaxQueries);
            for (uint index = first; index < end; ++index) {
                queries[index] = firstQuery + uint(findLSB(pendingQueries));
                pendingQueries &= pendingQueries - 1u;
            }
            hasCapacity = pendingQueries == 0u;
        }
        barrier();
        uint count = queryCount;
        hasMoreWork = count > kMaxQueries && !isFull;
        barrier();
        queryCount = 0u;
        // A workgroup with much work left stops once another has overflowed. A stale load only delays that.
        if (hasMoreWork && (counters.overflows & kOverflowBit) != 0u)
            isFull = true;
        for (uint i = gl_LocalInvocationIndex; i < min(count, kMaxQueries); i += kPairThreads)
            pairs += runQuery(queries[i]);
        barrier();
    }
    return pairs;
}

void main() {
    usedGrids = counters.usedGrids;
    brickCount = counters.bricks;
#if defined(FIRST_TRY)
    if (gl_GlobalInvocationID.x == 0u)
        dispatches.bricks = getBrickGroups();
#endif
    if (gl_LocalInvocationIndex == 0u) {
        survivorCount = jobsAndTasks = queryCount = groupPairs = groupRecordWords = 0u;
        isFull = (counters.overflows & kOverflowBit) != 0u;
    }
    barrier();
    pendingIterations = isFull ? 0u : findSurvivors();
    barrier();
    hasSharedSurvivor = gl_LocalInvocationIndex < survivorCount;

    uint pairs = 0u;
    for (bool hasMoreWork = true; hasMoreWork;) {
        addJobs();
        barrier();
        uint jobCount = jobsAndTasks >> kTaskBits;
        hasMoreWork = jobCount > kJobs && !isFull;
        uint tasks = jobCount > kJobs ? firstTasks[kJobs] : jobsAndTasks % (1u << kTaskBits);
        barrier();
        jobsAndTasks = 0u;
        pairs += runJobs(min(jobCount, kJobs), tasks);
    }

    if (pairs > 0u)
        atomicAdd(groupPairs, pairs);
    barrier();
    if (gl_LocalInvocationIndex == 0u && groupPairs > 0u) {
        uint allPairs = atomicAdd(counters.pairs, groupPairs) + groupPairs;
        uint allRecordWords = atomicAdd(counters.pairedRecordWords, groupRecordWords) + groupRecordWords;
        if (allPairs > clipmap.pairCapacity || allRecordWords > clipmap.maxPairedRecordWords)
            reportOverflow();
    }
}
