// Each brick's candidates: the lights that may intersect it. They are stored in pages, so that the pairing kernel can
// write each to its final address, with no sort and no second pass. A slot owns its first page, and finds its overflow
// pages by hashing.
//
//     | a count for each slot | a key for each overflow page | the slots' first pages | the overflow pages |
#ifndef MYRIAD_CLIPMAP_CANDIDATES_GLSL
#define MYRIAD_CLIPMAP_CANDIDATES_GLSL
#include "grid.glsl"

layout(std430) restrict buffer Candidates {
    uint candidateWords[];
};

uint getOverflowPageCount() {
    return 1u << clipmap.pageBits;
}

// Returns the word that holds candidate `index` of `slot`, or 0 if its page cannot be allocated. Up to `pairCapacity`,
// a quarter of the pages are free, so that has a probability of 10^-16.
uint findCandidateWord(uint slot, uint index) {
    uint firstWord = clipmap.slots + getOverflowPageCount() + index % kPageWords;
    if (index < kPageWords)
        return firstWord + slot * kPageWords;
    uint key = slot * (kMaxBrickCandidates / kPageWords) + index / kPageWords;
    for (Probe probe = beginProbe(key, clipmap.slots, clipmap.pageBits, 128u); probe.remaining > 0u;
         advanceProbe(probe)) {
        uint storedKey = candidateWords[getProbeSlot(probe)];
        if (storedKey == 0u)
            storedKey = atomicCompSwap(candidateWords[getProbeSlot(probe)], 0u, key);
        if (storedKey == 0u || storedKey == key)
            return firstWord + getProbeSlot(probe) * kPageWords;
    }
    return 0u;
}

// A slot's counter has the number of its candidates in the low half, and of the wide ones in the high half.
const uint kWideCountShift = 16u;

// Appends `light` to the candidates of `slot`, and returns false on overflow. `previous` is the slot's counter before
// this call.
bool addCandidate(uint slot, uint light, bool isWide, out uint previous) {
    previous = atomicAdd(candidateWords[slot], 1u + (uint(isWide) << kWideCountShift));
    uint index = previous % (1u << kWideCountShift);
    uint word = index < kMaxBrickCandidates ? findCandidateWord(slot, index) : 0u;
    if (word != 0u)
        candidateWords[word] = light;
    return word != 0u;
}

uint getCandidateCount(uint slot) {
    return candidateWords[slot] % (1u << kWideCountShift);
}

uint loadCandidateAt(uint slot, uint index) {
    return candidateWords[findCandidateWord(slot, index)];
}

// Clears the counts and the page keys. Each of `threadCount` threads calls it with its index `thread`.
void clearCandidates(uint thread, uint threadCount) {
    for (uint word = thread; word < clipmap.slots + getOverflowPageCount(); word += threadCount)
        candidateWords[word] = 0u;
}

#endif
