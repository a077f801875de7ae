// The reference buffer, for the kernels that build it. The includer defines BUFFER_COHERENCE as `coherent` if threads
// read each other's writes within one dispatch, and as nothing otherwise.
#ifndef MYRIAD_LIST_REFERENCE_WORDS_GLSL
#define MYRIAD_LIST_REFERENCE_WORDS_GLSL
#include "layout.glsl"

layout(std430) restrict BUFFER_COHERENCE buffer References {
    uint referenceWords[];
};

uvec4 loadGroup(uint group) {
    uint word = group * kListAlignment;
    return uvec4(referenceWords[word], referenceWords[word + 1u], referenceWords[word + 2u], referenceWords[word + 3u]);
}

void storeGroup(uint group, uvec4 words) {
    uint word = group * kListAlignment;
    referenceWords[word] = words.x;
    referenceWords[word + 1u] = words.y;
    referenceWords[word + 2u] = words.z;
    referenceWords[word + 3u] = words.w;
}

void storeGlobalHeader(GlobalHeader header) {
    storeGroup(0u, uvec4(header.hasAggregates, header.hasCellHeaders, header.cellCount, header.listLimit));
    storeGroup(kRayCountGroup, uvec4(0));
}

// Fills the last group of a list that ends before `endWord` with light 0, since shading loads whole groups.
void padList(uint endWord) {
    for (uint word = endWord; word % kListAlignment != 0u; ++word)
        referenceWords[word] = 0u;
}

#endif
