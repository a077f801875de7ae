#ifndef MYRIAD_SCAN_TYPES_H
#define MYRIAD_SCAN_TYPES_H
#include "../shared.h"
MYRIAD_SHARED_BEGIN

const uint kScanThreads = 256u;
const uint kScanValuesPerThread = 8u;
const uint kScanBlock = kScanThreads * kScanValuesPerThread;

MYRIAD_SHARED_END
#endif
