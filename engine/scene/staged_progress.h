#pragma once

#include <myriad/core/progress.h>

#include <cstddef>
#include <functional>
#include <mutex>
#include <utility>

namespace myriad {

/// Joins the stages of a load, whose work runs on many threads, into one fraction that only grows.
class StagedProgress {
public:
    /// `listener` can be empty.
    explicit StagedProgress(Progress listener) : listener_(std::move(listener)) {}

    /// Ends the current stage, and begins one that will end at this fraction of the whole.
    void beginStage(double end);

    /// Says how much of the current stage is done.
    void report(double fraction);

    /// Makes the current stage of `count` tasks, and runs them in parallel.
    void runTasks(size_t count, const std::function<void(size_t)>& task);

private:
    Progress listener_;
    std::mutex mutex_;
    double stageStart_ = 0;
    double stageEnd_ = 0;
    double reported_ = 0;
};

} // namespace myriad
