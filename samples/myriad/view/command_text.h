#pragma once

#include "options.h"

namespace myriad::app {

/// Returns the `myriad render` command that reproduces `options`, quoted for a POSIX shell.
std::string formatRenderCommand(const Options& options);

} // namespace myriad::app
