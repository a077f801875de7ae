// A cell that needs surface samples, between write_lists.comp and select_lights.comp. Until the second of them replaces
// it, the cell's header holds:
//
//     | the rest of the CellJob | four samples: position, normal | the bounding sphere | the list's storage ...
//
// The samples' groups first hold the keys of sample_keys.glsl.
#ifndef MYRIAD_SAMPLES_CELL_JOB_GLSL
#define MYRIAD_SAMPLES_CELL_JOB_GLSL
#include "../clipmap/records.glsl"
#include "sample_keys.glsl"

const uint kAllSamples = (1u << kCellSamples) - 1u;
const uint kNoThinAxis = 3u;
const uint kJobOffset = kCellHeaderGroups;

struct CellJob {
    uint firstGroup; // The first group of the list.
    uint capacity;   // The maximum length of the list.
    uint atlasIndex;
    vec4 bounds;     // The bounding sphere of the cell's visible part.
    uint thinAxis;   // The axis along which that part is one slab thick, or kNoThinAxis.
    uint candidates; // The index in `records` of the brick's first candidate.
    uint masks;      // The index in `records` of the cell's first hit mask.
    uint runCount;   // Words per mask.
};

// Stores the first group of the list of the cell at `cellIndex`, or 0 if that cell has no job.
void storeJobGroup(uint cellIndex, uint firstGroup) {
    referenceWords[kGlobalHeaderGroups * kListAlignment + cellIndex] = firstGroup;
}

void storeJob(CellJob job) {
    storeGroup(job.firstGroup - kJobOffset, uvec4(job.candidates, job.masks, job.atlasIndex,
                                                  job.thinAxis << 30 | job.runCount << 20 | job.capacity));
    storeGroup(job.firstGroup - kSummaryOffset, floatBitsToUint(job.bounds));
    clearSampleKeys(job.firstGroup);
}

// Blocks of kCellThreads cells are interleaved over the dispatches. Returns the first cell of a dispatch's `block`.
uint getFirstCell(uint dispatchIndex, uint block) {
    return (block * clipmap.cellDispatches + dispatchIndex) * kCellThreads;
}

// Returns the job of the cell at `cellIndex`. Its `firstGroup` and `runCount` are 0 if there is none.
CellJob loadJob(uint cellIndex) {
    uint firstGroup = 0u;
    if (cellIndex < loadGlobalHeader().cellCount)
        firstGroup = referenceWords[kGlobalHeaderGroups * kListAlignment + cellIndex];
    uint loadedGroup = max(firstGroup, kJobOffset);
    uvec4 words = loadGroup(loadedGroup - kJobOffset) * uint(firstGroup != 0u);
    return CellJob(firstGroup, words.w & kMaxListLength, words.z,
                   uintBitsToFloat(loadGroup(loadedGroup - kSummaryOffset)), words.w >> 30, words.x, words.y,
                   words.w >> 20 & kMaxListLength);
}

// No unit vector packs to this word.
const uint kUnknownNormal = 0x80008000u;

void storeSample(CellJob job, uint index, SurfaceSample point) {
    storeGroup(
        job.firstGroup - kSamplesOffset + index,
        uvec4(floatBitsToUint(point.position), point.normal == vec3(0) ? kUnknownNormal : packDirection(point.normal)));
}

SurfaceSample loadSample(uint firstGroup, uint index) {
    uvec4 words = loadGroup(firstGroup - kSamplesOffset + index);
    return SurfaceSample(uintBitsToFloat(words.xyz), words.w == kUnknownNormal ? vec3(0) : unpackDirection(words.w));
}

// Returns whether the cell's visible part lies in one plane with this sample's `normal`. Only then is it certain that
// no small face between the samples has another orientation.
bool isInCellPlane(CellJob job, vec3 normal) {
    return dot(abs(normal), vec3(equal(uvec3(job.thinAxis), uvec3(0, 1, 2)))) > 0.95;
}

// Mask 0 has the hits, and mask 1 + i the lights that sample i sees.
const uint kHitMask = 0u;

uint getMaskIndex(CellJob job, uint mask, uint run) {
    return job.masks + mask * job.runCount + run;
}

// The lights that are visible from any sample of the brick, and those that are occluded from any.
const uint kBrickVisibleMask = 0u;
const uint kBrickOccludedMask = 1u;

uint getBrickMaskIndex(CellJob job, uint mask, uint run) {
    return job.candidates + (kMaskBits + mask) * job.runCount + run;
}

uint countHits(CellJob job) {
    uint count = 0u;
    for (uint run = 0u; run < job.runCount; ++run)
        count += uint(bitCount(records[getMaskIndex(job, kHitMask, run)]));
    return count;
}

// Iterates over the set bits of a cell's hit mask.
struct HitIterator {
    uint run;
    uint bit;
    uint remaining; // The bits of the run after `bit`.
};

const HitIterator kBeforeHits = HitIterator(~0u, 0u, 0u);

// Advances to the next hit, or returns false.
bool findNextHit(CellJob job, inout HitIterator hits) {
    while (hits.remaining == 0u && hits.run + 1u < job.runCount) {
        ++hits.run;
        hits.remaining = records[getMaskIndex(job, kHitMask, hits.run)];
    }
    bool found = hits.remaining != 0u;
    hits.bit = uint(findLSB(hits.remaining));
    hits.remaining &= hits.remaining - 1u;
    return found;
}

uint loadReference(CellJob job, HitIterator hits) {
    return records[job.candidates + hits.run * kMaskBits + hits.bit];
}

// Returns a bit for each sample that sees the iterator's light.
uint loadVisibleSamples(CellJob job, HitIterator hits) {
    if (clipmap.shadowRays == 0u)
        return kAllSamples;
    uint samples = 0u;
    for (uint i = 0u; i < kCellSamples; ++i)
        samples |= (records[getMaskIndex(job, 1u + i, hits.run)] >> hits.bit & 1u) << i;
    return samples;
}

// Returns whether the samples of the cell's brick disagree about the iterator's light.
bool hasShadowEdgeInBrick(CellJob job, HitIterator hits) {
    return clipmap.shadowRays > 0u && ((records[getBrickMaskIndex(job, kBrickVisibleMask, hits.run)] &
                                        records[getBrickMaskIndex(job, kBrickOccludedMask, hits.run)]) >>
                                           hits.bit &
                                       1u) != 0u;
}

#endif
