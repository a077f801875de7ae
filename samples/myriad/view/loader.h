#pragma once

#include "setup/scene_source.h"

#include <atomic>
#include <future>

namespace myriad::app {

/// Loads a scene on a worker thread. The destructor cancels the load.
class Loader {
public:
    explicit Loader(const Options& options)
        : scene_(std::async(std::launch::async, loadSceneSource, options, [this](double fraction) {
              progress_ = fraction;
              if (cancelled_)
                  throw Error("the load was cancelled");
          })) {}
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;
    ~Loader() { cancelled_ = true; }

    double getProgress() const { return progress_; }
    bool isDone() const { return scene_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    /// Returns the loaded scene, or rethrows the load's exception.
    SceneSource takeResult() { return scene_.get(); }

private:
    std::atomic<double> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<SceneSource> scene_;
};

} // namespace myriad::app
