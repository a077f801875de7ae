#pragma once

#include <tbb/parallel_for.h>

namespace myriad {

/// Calls `visit(i)` for each i below `count`, on all cores. A frame makes several short passes over the same poses, and
/// this gives a thread the same ones in each, so that they stay in its cache.
void forEachPose(size_t count, const auto& visit) {
    constexpr size_t kMinPosesPerTask = 32;
    const auto visitRange = [&](const tbb::blocked_range<size_t>& range) {
        for (size_t i = range.begin(); i < range.end(); ++i)
            visit(i);
    };
    tbb::parallel_for(tbb::blocked_range<size_t>(0, count, kMinPosesPerTask), visitRange, tbb::static_partitioner());
}

} // namespace myriad
