// Linked lists of each leaf's lights, so that a cut can replace a nearby leaf by the lights themselves. A link is two
// words: a light, and the number of the next link or 0. The links are numbered from 1, from the end of the records.
#ifndef MYRIAD_AGGREGATES_LEAF_LINKS_GLSL
#define MYRIAD_AGGREGATES_LEAF_LINKS_GLSL
#include "../clipmap/records.glsl"
#include "../clipmap/state.glsl"

const uint kLinkWords = 2u;
const uint kMaxLinkedLights = 64u; // A leaf with more has no links.

// Returns the words of the records that the paired lights take.
uint getPairedRecordWords() {
    return (counters.overflows & kSecondPairingOverflowed) == 0u ? counters.pairedRecordWords : 0u;
}

// Returns the words that are reserved for links, or 0 if the links of all lights do not fit.
uint getReservedLinkWords() {
    uint words = counters.treeLights * kLinkWords;
    return words <= clipmap.maxPairedRecordWords - getPairedRecordWords() ? words : 0u;
}

bool hasLinks(uint leafLightCount) {
    return leafLightCount <= kMaxLinkedLights && getReservedLinkWords() > 0u;
}

// Returns the index in `records` of a link's first word.
uint getLinkIndex(uint link) {
    return getRecordIndex(clipmap.recordCapacity - link * kLinkWords);
}

#endif
