#pragma once

#include "options.h"

namespace myriad::app {

/// Throws UsageError if `input` is a file that the command with `options` would write.
void requireNotAnOutput(const Options& options, const std::filesystem::path& input);

/// Throws UsageError if an output of `options` is the same file as another output, or as an input that they name. Files
/// that the scene names are checked as it loads.
void requireDistinctOutputs(const Options& options);

} // namespace myriad::app
