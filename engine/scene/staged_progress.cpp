#include <myriad/scene/staged_progress.h>

#include <tbb/parallel_for.h>

#include <atomic>
#include <cmath>

namespace myriad {

void StagedProgress::beginStage(double end) {
    report(1);
    stageStart_ = stageEnd_;
    stageEnd_ = end;
}

void StagedProgress::report(double fraction) {
    const double whole = std::lerp(stageStart_, stageEnd_, fraction);
    const std::scoped_lock lock(mutex_);
    if (listener_ && whole > reported_) {
        reported_ = whole;
        listener_(whole);
    }
}

void StagedProgress::runTasks(size_t count, const std::function<void(size_t)>& task) {
    std::atomic<size_t> done = 0;
    // Tasks differ too much in size to be scheduled in batches.
    tbb::parallel_for(
        size_t{0}, count,
        [&](size_t i) {
            task(i);
            report(static_cast<double>(++done) / static_cast<double>(count));
        },
        tbb::simple_partitioner());
}

} // namespace myriad
