// The counters, followed by the list of visible clusters.
#ifndef MYRIAD_BASELINE_STATE_GLSL
#define MYRIAD_BASELINE_STATE_GLSL
#include "clusters.glsl"

layout(std430) buffer State {
    FrustumCounters counters;
    uint visibleClusters[];
};

#endif
