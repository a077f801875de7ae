// Sizes of the light tree, shared by C++ and GLSL. tree.glsl describes the tree.
#ifndef MYRIAD_AGGREGATES_TYPES_H
#define MYRIAD_AGGREGATES_TYPES_H
#include "../../shared.h"
MYRIAD_SHARED_BEGIN

const uint kTreeThreads = 256u;

// Only lights of one range class and one cone class merge, so each combination has a root.
const uint kRangeClasses = 64u;
const uint kConeClasses = 4u; // Lights that cast no shadows have their own two.
const uint kTreeRoots = kRangeClasses * kConeClasses;

const uint kMaxTreeDepth = 24u; // The root cube is 2^kMaxTreeDepth units wide.
const uint kNodeGroups = 5u;
const uint kAggregateGroups = 2u;

// For each depth, a sketch of this many words estimates the number of nodes.
const uint kSketchRegisters = 64u;
const uint kSketchWords = kMaxTreeDepth * kSketchRegisters;

const uint kDensityBits = 18u; // The density table has 2^kDensityBits counters.

MYRIAD_SHARED_END
#endif
