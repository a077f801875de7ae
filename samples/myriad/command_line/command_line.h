#pragma once

#include "commands.h"

namespace myriad::app {

/// Returns null after handling --help or --version. Throws UsageError.
Command parseCommandLine(int argc, char** argv, Options& options);

/// Parses `arguments` as those of `myriad render`, without --output.
Options parseRenderOptions(const std::string& arguments);

} // namespace myriad::app
