#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the list of a cell that has surface samples. One thread processes one cell. It iterates over the cell's
// lights to find thresholds, and again to assign each light to one of four classes. Then it sums the folded ones.
//
//     partial    listed first, and traced from each pixel
//     visible    listed after those, and shaded without a ray
//     folded     summed at the samples that see it, into the far-field term
//     occluded   dropped
#define BUFFER_COHERENCE
#include "../clipmap/types.h"
layout(local_size_x = kCellThreads) in;
#include "../clipmap/atlas_store.glsl"
#include "../clipmap/state.glsl"
#include "fold_fit.glsl"
#include "importance.glsl"
#include "top_keys.glsl"

layout(push_constant) uniform Push {
    uint dispatchIndex;
};

// A light is smooth in a cell if its range and its distance are this many times the cell's radius.
const float kSmoothRadii = 12.0;

// A light gets pixel rays if the expected error of its samples is at least this fraction of the cell's irradiance.
const float kMinTracedFraction = 0.01;

// Returns the expected error of using the samples' visibility, relative to the light's unshadowed irradiance. Samples
// that agree can still miss a thin shadow or a thin gap. That is likely if other samples of the brick have found one.
// Otherwise the probability grows with the length of the rays, from 4 to 12 times the cell's radius, and with the
// normal variance of the cell's own surface.
float estimateUncertainty(CellSurface surface, uint visibleSamples, bool hasEdgeInBrick, float angularRadius) {
    const float kErrorNearEdge = 0.25;
    const float kMissedFraction = 0.06;
    const float kErrorPerNormalVariance = 0.3;
    if (visibleSamples != 0u && visibleSamples != kAllSamples)
        return 1.0;
    float missProbability = clamp(1.0 / (8.0 * angularRadius) - 0.5, surface.isFlat ? 0.0 : 0.3, 1.0);
    return max(hasEdgeInBrick ? kErrorNearEdge : kMissedFraction * missProbability,
               kErrorPerNormalVariance * surface.normalVariance);
}

struct LightScore {
    Emitter emitter;
    uint visibleSamples;
    float irradiance;   // Unshadowed.
    float listPriority; // Priority for an entry in the list.
    float rayPriority;  // Priority for pixel rays: the expected error of using the samples' visibility.
    bool isSmooth;
    bool isOccluded; // Whether it is occluded from every sample of the brick.
};

LightScore scoreLight(CellJob job, CellSurface surface, HitIterator hits, bool hasAggregates) {
    LightScore score;
    score.emitter = loadEmitter(loadReference(job, hits), hasAggregates);
    score.visibleSamples = loadVisibleSamples(job, hits);
    Importance importance = computeImportance(surface, score.emitter);
    score.irradiance = importance.diffuse;
    score.isSmooth =
        importance.angularRadius < 1.0 / kSmoothRadii && score.emitter.sphere.w > kSmoothRadii * surface.bounds.w;

    bool hasEdgeInBrick = hasShadowEdgeInBrick(job, hits);
    score.isOccluded = score.visibleSamples == 0u && !hasEdgeInBrick;
    float uncertainty = estimateUncertainty(surface, score.visibleSamples, hasEdgeInBrick, importance.angularRadius);
    score.rayPriority = importance.diffuse * uncertainty;
    score.listPriority = importance.reflected * (score.visibleSamples == 0u ? uncertainty : 1.0);
    return score;
}

struct Thresholds {
    uint listKey;
    uint rayKey;
    float visibleIrradiance;  // The sum over all lights.
    float occludedIrradiance; // The unshadowed sum over the lights that no sample sees.
    uint lightCount;          // The number of lights that any sample sees.
};

Thresholds findThresholds(CellJob job, CellSurface surface, bool hasAggregates) {
    // The heaps use the storage of the list and of the cell header, which `job` and `surface` have copied.
    TopKeys listed = createTopKeys(job.firstGroup * kListAlignment, job.capacity);
    TopKeys traced = createTopKeys((job.firstGroup - kCellHeaderGroups) * kListAlignment, clipmap.shadowRays);
    uint hitCount = countHits(job);
    Thresholds thresholds = Thresholds(0u, 0u, 0.0, 0.0, 0u);
    HitIterator hits = kBeforeHits;
    while (findNextHit(job, hits)) {
        LightScore score = scoreLight(job, surface, hits, hasAggregates);
        thresholds.visibleIrradiance += score.irradiance * float(bitCount(score.visibleSamples)) / 4.0;
        thresholds.occludedIrradiance += score.visibleSamples == 0u ? score.irradiance : 0.0;
        thresholds.lightCount += uint(score.visibleSamples != 0u);
        if (hitCount > job.capacity)
            addKey(listed, makeKey(score.listPriority));
        if (clipmap.shadowRays > 0u && hitCount > clipmap.shadowRays &&
            score.rayPriority > kMinTracedFraction * thresholds.visibleIrradiance)
            addKey(traced, makeKey(score.rayPriority));
    }
    thresholds.listKey = listed.threshold;
    thresholds.rayKey = traced.threshold;
    return thresholds;
}

bool needsPixelRays(LightScore score, Thresholds thresholds) {
    float total = thresholds.visibleIrradiance + (score.isOccluded ? thresholds.occludedIrradiance : 0.0);
    return makeKey(score.rayPriority) > thresholds.rayKey && score.rayPriority > kMinTracedFraction * total;
}

// Under the default budget, a shadowed cell with many lights folds the dim ones that vary little across it.
bool isCheaperFolded(LightScore score, Thresholds thresholds) {
    const uint kMinLightCount = 16u;
    const float kMaxFoldedFraction = 0.005;
    return clipmap.shadowRays > 0u && clipmap.budget == 0u && thresholds.lightCount > kMinLightCount &&
           score.isSmooth && score.listPriority < kMaxFoldedFraction * thresholds.visibleIrradiance;
}

// Keeps the partial lights that are mostly visible before the others.
void addPartialLight(inout CellSummary summary, uint firstWord, uint reference, bool isMostlyVisible) {
    uint end = firstWord + summary.partialCount++;
    uint word = isMostlyVisible ? firstWord + summary.visibleCount++ : end;
    referenceWords[end] = referenceWords[word];
    referenceWords[word] = reference;
}

struct Selection {
    CellSummary summary;
    uint listLength;
    uint foldedCount;
};

// Writes the list, and leaves only the folded lights in the hit mask.
Selection selectLights(CellJob job, CellSurface surface, bool hasAggregates) {
    Thresholds thresholds = findThresholds(job, surface, hasAggregates);

    // Partial lights fill the list's storage from the front, and visible ones from the back.
    uint firstWord = job.firstGroup * kListAlignment;
    CellSummary summary = CellSummary(0u, 0u, 0u);
    uint visibleCount = 0u;
    uint foldedCount = 0u;
    uint foldedMask = 0u; // The folded lights of the current run.
    HitIterator hits = kBeforeHits;
    while (findNextHit(job, hits)) {
        LightScore score = scoreLight(job, surface, hits, hasAggregates);
        bool hasCapacity =
            makeKey(score.listPriority) > thresholds.listKey && summary.partialCount + visibleCount < job.capacity;
        if (hasCapacity && summary.partialCount < clipmap.shadowRays && needsPixelRays(score, thresholds)) {
            addPartialLight(summary, firstWord, loadReference(job, hits), bitCount(score.visibleSamples) >= 2);
        } else if (hasCapacity && score.visibleSamples == kAllSamples && !isCheaperFolded(score, thresholds)) {
            referenceWords[firstWord + job.capacity - ++visibleCount] = loadReference(job, hits);
        } else if (score.visibleSamples != 0u && (score.irradiance > 0.0 || clipmap.shadowRays == 0u)) {
            foldedMask |= 1u << hits.bit;
            ++foldedCount;
        }
        if (hits.remaining == 0u) {
            records[getMaskIndex(job, kHitMask, hits.run)] = foldedMask;
            foldedMask = 0u;
        }
    }
    uint count = summary.partialCount + visibleCount;
    for (uint word = firstWord + summary.partialCount; count < job.capacity && word < firstWord + count; ++word)
        referenceWords[word] = referenceWords[word + job.capacity - count];
    padList(firstWord + count);
    return Selection(summary, count, foldedCount);
}

// Folds the lights of the hit mask, and returns CellSummary::foldExponent. One loop for both sums would not fit
// Intel's registers.
uint foldLights(CellJob job, CellSurface surface, bool hasAggregates) {
    SpecularSums specular = SpecularSums(0.0, mat2x4(0), mat2x4(0));
    for (HitIterator hits = kBeforeHits; findNextHit(job, hits);)
        addSpecular(specular, surface, loadEmitter(loadReference(job, hits), hasAggregates),
                    loadVisibleSamples(job, hits));
    storeSpecular(job.firstGroup, specular);

    IrradianceSums irradiance = IrradianceSums(mat3x4(0), mat3(0), vec3(0));
    for (HitIterator hits = kBeforeHits; findNextHit(job, hits);)
        addIrradiance(irradiance, surface, loadEmitter(loadReference(job, hits), hasAggregates),
                      loadVisibleSamples(job, hits));
    return storeIrradiance(job.firstGroup, irradiance, surface);
}

void main() {
    CellJob job = loadJob(getFirstCell(dispatchIndex, gl_WorkGroupID.x) + gl_LocalInvocationIndex);
    if (job.firstGroup == 0u)
        return;
    bool hasAggregates = loadGlobalHeader().hasAggregates;
    CellSurface surface = loadCellSurface(job);
    Selection selection = selectLights(job, surface, hasAggregates);
    if (selection.listLength > 0u)
        storeListWord(job.atlasIndex, packListWord(job.firstGroup, selection.listLength));
    uint summary = packSummary(selection.summary);
    if (selection.foldedCount > 0u) {
        atomicAdd(counters.foldedReferences, selection.foldedCount);
        summary |= packSummary(CellSummary(foldLights(job, surface, hasAggregates), 0u, 0u));
    }
    storeGroup(job.firstGroup - kSummaryOffset, uvec4(floatBitsToUint(surface.bounds.xyz), summary));
}
