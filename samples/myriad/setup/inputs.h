#pragma once

#include "setup/scene_source.h"

#include <future>

namespace myriad::app {

/// The device and the scene that the options select. The device is created while the scene loads.
class Inputs {
    std::future<SceneSource> loading_; ///< Declared first, so that loading starts before device creation.

public:
    explicit Inputs(const Options& options);

    rhi::Device device;
    SceneSource source;
};

} // namespace myriad::app
