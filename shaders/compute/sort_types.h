#ifndef MYRIAD_SORT_TYPES_H
#define MYRIAD_SORT_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

const uint kSortDigitBits = 8u;
const uint kSortDigits = 1u << kSortDigitBits; // A workgroup has a thread for each.
const uint kSortKeysPerThread = 8u;
const uint kSortBlock = kSortDigits * kSortKeysPerThread;

struct SortPass {
    uint count;
    uint shift;
    uint digitMask;
    uint padding;
};

MYRIAD_SHARED_END
#endif
