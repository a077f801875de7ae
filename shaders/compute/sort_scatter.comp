#version 450
#extension GL_GOOGLE_include_directive : require
// Moves each key to its digit's run. Each thread sets its bit in a mask for its digit, and the bits before its own
// give its rank, so equal digits keep their order with no subgroup operation.
#include "sort_pass.glsl"

layout(std430) restrict readonly buffer Values {
    uint values[];
};
layout(std430) restrict readonly buffer Starts {
    uint starts[];
};
layout(std430) restrict writeonly buffer SortedKeys {
    uint sortedKeys[];
};
layout(std430) restrict writeonly buffer SortedValues {
    uint sortedValues[];
};

const uint kMaskWords = kSortDigits / 32u;

shared uint masks[kMaskWords * kSortDigits]; // For each digit, a bit for each thread that holds it in this round.
shared uint next[kSortDigits];               // Where this round's first key of each digit goes.

void main() {
    uint count = keyCount();
    if (gl_WorkGroupID.x * kSortBlock >= count)
        return;
    uint thread = gl_LocalInvocationIndex;
    uint ownWord = thread / 32u;
    uint ownBit = 1u << thread % 32u;
    uint start = starts[getCounterIndex()];
    for (uint word = 0u; word < kMaskWords; ++word)
        masks[word * kSortDigits + thread] = 0u;

    for (uint iteration = 0u; iteration < kSortKeysPerThread; ++iteration) {
        bool present = getKeyIndex(iteration) < count;
        uint from = min(getKeyIndex(iteration), count - 1u);
        uint key = keys[from];
        uint value = values[from];
        uint digit = extractDigit(key);
        next[thread] = start;
        barrier();

        if (present)
            atomicOr(masks[ownWord * kSortDigits + digit], ownBit);
        barrier();

        uint to = next[digit] + uint(bitCount(masks[ownWord * kSortDigits + digit] & ownBit - 1u));
        for (uint word = 0u; word < ownWord; ++word)
            to += uint(bitCount(masks[word * kSortDigits + digit]));
        if (present) {
            sortedKeys[to] = key;
            sortedValues[to] = value;
        }
        barrier();

        // Thread N tracks the output index of digit N: it advances past this round's keys, and clears their bits.
        for (uint word = 0u; word < kMaskWords; ++word) {
            start += uint(bitCount(masks[word * kSortDigits + thread]));
            masks[word * kSortDigits + thread] = 0u;
        }
    }
}
