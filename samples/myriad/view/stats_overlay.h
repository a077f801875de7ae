#pragma once

#include "setup/view_context.h"

#include <deque>

namespace myriad::app {

/// Displays recent GPU pass times, GPU memory use and light list statistics.
class StatsOverlay {
public:
    /// Collects the timings of the frames that `device` has completed.
    void collect(rhi::Device& device, double frameSeconds);
    /// Draws the statistics window. Twice per second, this waits for the GPU to measure the light lists.
    void draw(ViewContext& viewContext);

private:
    static constexpr std::array<std::string_view, 5> kPasses{"move", "depth", "assign", "shade", "film"};
    static constexpr size_t kHistoryLength = 120;
    using Milliseconds = std::array<float, kPasses.size()>;

    void drawSections(ViewContext& viewContext);
    void drawGraph() const;

    std::deque<Milliseconds> history_;
    Milliseconds pending_{};
    double frameSeconds_ = 0;
    double secondsSinceMeasurement_ = 1;
    ClusterStats clusters_;
};

} // namespace myriad::app
