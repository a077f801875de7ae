// What both halves of a radix sort's pass share. A workgroup takes one block of keys, in rounds of a key a thread.
#ifndef MYRIAD_SORT_PASS_GLSL
#define MYRIAD_SORT_PASS_GLSL
#include "sort_types.h"
layout(local_size_x = kSortDigits) in;

layout(push_constant) uniform Push {
    SortPass sort;
};
layout(std430) restrict readonly buffer Keys {
    uint keys[];
};

layout(std430) restrict readonly buffer Limit {
    uint limit;
};

uint keyCount() {
    return min(sort.count, limit);
}

uint getKeyIndex(uint iteration) {
    return gl_WorkGroupID.x * kSortBlock + iteration * kSortDigits + gl_LocalInvocationIndex;
}

uint extractDigit(uint key) {
    return key >> sort.shift & sort.digitMask;
}

// Returns the counter index of this thread's digit in this block. In this order, a prefix sum of the counts gives the
// start of each run.
uint getCounterIndex() {
    return gl_LocalInvocationIndex * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

#endif
