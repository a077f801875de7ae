// Shares a workgroup's rays evenly among its 64 threads. Each thread requests rays with a mask that has a bit per
// light.
//
// The threads form four tiles, which the includer takes from distant parts of the image. A dispatch lasts as long as
// its slowest workgroup, and this spreads a region of expensive rays, such as foliage, over four times as many
// workgroups. The queue is ordered by tile, then by light, then by thread, so neighbouring threads trace nearly the
// same ray.
#ifndef MYRIAD_SHADOWS_RAY_QUEUE_GLSL
#define MYRIAD_SHADOWS_RAY_QUEUE_GLSL
#include "../clipmap/record_size.glsl"

const uint kQueueThreads = kRayThreads;
const uint kQueueTiles = 4u;
const uint kTileThreads = kQueueThreads / kQueueTiles;
const uint kQueueLights = 32u;

// For each light, 16 bits per tile.
shared uvec2 requesters[kQueueLights]; // A bit per thread.
shared uvec2 queueEnds[kQueueLights];  // The inclusive prefix sum of the lights' ray counts within the tile.

uint getTileField(uvec2 fields, uint tile) {
    return (tile < 2u ? fields.x : fields.y) >> tile % 2u * kTileThreads & 0xFFFFu;
}

// Every thread must call it, and a barrier must separate it from enqueueRays.
void clearQueue() {
    if (gl_LocalInvocationIndex < kQueueLights)
        requesters[gl_LocalInvocationIndex] = uvec2(0);
}

// Every thread must call it. Returns the number of rays of the whole workgroup.
uint enqueueRays(uint lights) {
    uint thread = gl_LocalInvocationIndex;
    for (; lights != 0u; lights &= lights - 1u) {
        if (thread < 32u)
            atomicOr(requesters[findLSB(lights)].x, 1u << thread);
        else
            atomicOr(requesters[findLSB(lights)].y, 1u << (thread - 32u));
    }
    barrier();
    if (thread < kQueueLights) {
        // In GLSL ES bitCount has low precision, so its result cannot be shifted into the high half directly.
        uvec4 ends = uvec4(0);
        for (uint light = 0u; light <= thread; ++light)
            ends += uvec4(bitCount(uvec4(requesters[light] & 0xFFFFu, requesters[light] >> 16)));
        queueEnds[thread] = ends.xy | ends.zw << 16;
    }
    barrier();
    uint counts = queueEnds[kQueueLights - 1u].x + queueEnds[kQueueLights - 1u].y;
    return (counts & 0xFFFFu) + (counts >> 16);
}

// Returns the index of the set bit of a 16-bit `mask` that has `rank` set bits below it.
uint findSetBit(uint mask, uint rank) {
    uint bit = 0u;
    for (uint stride = kTileThreads / 2u; stride > 0u; stride /= 2u)
        bit += uint(bitCount(mask & (1u << bit + stride) - 1u)) <= rank ? stride : 0u;
    return bit;
}

struct QueuedRay {
    uint light;  // The bit of the mask.
    uint thread; // The requester.
};

QueuedRay getQueuedRay(uint index) {
    uint tile = 0u;
    for (uint i = 0u; i + 1u < kQueueTiles; ++i) {
        uint rayCount = getTileField(queueEnds[kQueueLights - 1u], i);
        bool isLater = tile == i && index >= rayCount;
        index -= isLater ? rayCount : 0u;
        tile += uint(isLater);
    }
    uint light = 0u;
    for (uint stride = kQueueLights / 2u; stride > 0u; stride /= 2u)
        light += getTileField(queueEnds[light + stride - 1u], tile) <= index ? stride : 0u;
    uint threads = getTileField(requesters[light], tile);
    uint rank = index + uint(bitCount(threads)) - getTileField(queueEnds[light], tile);
    return QueuedRay(light, tile * kTileThreads + findSetBit(threads, rank));
}

#endif
