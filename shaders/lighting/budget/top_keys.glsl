// Finds the threshold that only the largest keys of a sequence exceed, in one pass, with a binary min-heap in words of
// the reference buffer. Keys that tie with the threshold all fail it, so the order of the sequence does not matter.
#ifndef MYRIAD_BUDGET_TOP_KEYS_GLSL
#define MYRIAD_BUDGET_TOP_KEYS_GLSL
#include "../list/reference_words.glsl"

struct TopKeys {
    uint firstWord;
    uint capacity;
    uint count;
    uint smallest;  // The heap's root.
    uint threshold; // The largest key that was rejected or evicted, or 0.
};

// The heap may overwrite `capacity` words from `firstWord`.
TopKeys createTopKeys(uint firstWord, uint capacity) {
    return TopKeys(firstWord, capacity, 0u, ~0u, 0u);
}

// Maps a float that is not negative to a key of the same order. The low bits are dropped, so that two evaluations of
// one expression give the same key although a compiler rounds them differently.
uint makeKey(float value) {
    return floatBitsToUint(value) >> 8;
}

void pushKey(inout TopKeys top, uint key) {
    uint index = top.count++;
    for (; index > 0u; index = (index - 1u) / 2u) {
        uint parent = referenceWords[top.firstWord + (index - 1u) / 2u];
        if (parent <= key)
            break;
        referenceWords[top.firstWord + index] = parent;
    }
    referenceWords[top.firstWord + index] = key;
    top.smallest = min(top.smallest, key);
}

void replaceSmallestKey(inout TopKeys top, uint key) {
    uint index = 0u;
    for (uint child = 1u; child < top.count; child = 2u * index + 1u) {
        uint left = referenceWords[top.firstWord + child];
        uint right = referenceWords[top.firstWord + min(child + 1u, top.count - 1u)];
        if (key <= min(left, right))
            break;
        referenceWords[top.firstWord + index] = min(left, right);
        index = child + uint(right < left);
    }
    referenceWords[top.firstWord + index] = key;
    top.smallest = referenceWords[top.firstWord];
}

void addKey(inout TopKeys top, uint key) {
    if (top.count < top.capacity) {
        pushKey(top, key);
        return;
    }
    top.threshold = max(top.threshold, min(key, top.smallest));
    if (key > top.smallest)
        replaceSmallestKey(top, key);
}

#endif
