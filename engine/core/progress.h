#pragma once

#include <functional>

namespace myriad {

/// A callback that receives the completed fraction of a long operation, in [0, 1].
using Progress = std::function<void(double)>;

} // namespace myriad
